// The outline of the pieces laid so far: a row of level ledges, left to right.
#ifndef ATLAS_SKYLINE_H
#define ATLAS_SKYLINE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/// Runs from `x` to the next ledge's `x`.
typedef struct {
    uint16_t x, y;
} atlas_ledge;

/// The ledges are numbered 1 to `count`. Numbers 0 and `count + 1` are the page's sides: as high as the page,
/// and of no width.
typedef struct {
    int32_t count;
    atlas_ledge ledges[];
} atlas_skyline;

static inline size_t atlas_skyline_bytes(int32_t ledge_count) {
    return sizeof(atlas_skyline) + ((size_t)ledge_count + 2) * sizeof(atlas_ledge);
}

static inline int32_t atlas_ledge_width(const atlas_ledge *ledge) {
    return ledge[1].x - ledge->x;
}

/// How far the lower of its neighbours stands above `ledge`. A valley has a positive depth.
static inline int32_t atlas_ledge_depth(const atlas_ledge *ledge) {
    return (ledge[-1].y < ledge[1].y ? ledge[-1].y : ledge[1].y) - ledge->y;
}

static inline void atlas_remove_ledge(atlas_skyline *skyline, int32_t index) {
    atlas_ledge *ledge = &skyline->ledges[index];
    memmove(ledge, ledge + 1, (size_t)(skyline->count-- + 1 - index) * sizeof *ledge);
}

/// Stands a block on the left or right end of a ledge.
static inline void atlas_raise(atlas_skyline *skyline, int32_t index, int32_t width, int32_t height,
                               bool at_right) {
    atlas_ledge *ledges = skyline->ledges;
    int32_t spare = atlas_ledge_width(&ledges[index]) - width;
    if (spare > 0) {
        memmove(&ledges[index + 1], &ledges[index], (size_t)(skyline->count++ + 2 - index) * sizeof *ledges);
        ledges[index + 1].x = (uint16_t)(ledges[index].x + (at_right ? spare : width));
        index += at_right;
    }
    ledges[index].y = (uint16_t)(ledges[index].y + height);
    if (index < skyline->count && ledges[index + 1].y == ledges[index].y) {
        atlas_remove_ledge(skyline, index + 1);
    }
    if (index > 1 && ledges[index - 1].y == ledges[index].y) {
        atlas_remove_ledge(skyline, index);
    }
}

#endif
