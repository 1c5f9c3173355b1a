// A rectangle packer for texture atlases. This folder needs only the C standard library: copy it anywhere.
//
//     atlas_result atlas;
//     if (atlas_pack(sizes, count, &(atlas_options){.rotate = true, .border = 1}, &atlas) == ATLAS_OK) {
//         // Draw image i at atlas.places[i].
//     }
//     atlas_free(&atlas);
//
// The same sizes and options give the same atlas on any machine, with any number of threads.
#ifndef ATLAS_H
#define ATLAS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ATLAS_DEFAULT_MAX_SIZE 4096
#define ATLAS_LARGEST_MAX_SIZE 32768
#define ATLAS_MOST_RECTANGLES 10000000

// Effort is a count of search steps. Time grows in proportion to it.
#define ATLAS_EFFORT_QUICK UINT64_C(20000)    ///< A few milliseconds: for packing while a game runs.
#define ATLAS_EFFORT_DEFAULT UINT64_C(500000) ///< About a tenth of a second.
#define ATLAS_EFFORT_BEST UINT64_C(10000000)  ///< About two seconds.

/// In pixels.
typedef struct {
    int32_t width, height;
} atlas_size;

/// Where a rectangle went.
typedef struct {
    int32_t page; ///< An index into `atlas_result.pages`.
    int32_t x, y; ///< Its top left corner; the border lies outside it.
    bool rotated; ///< It lies turned by 90 degrees: `height` across and `width` down.
} atlas_place;

/// One of a batch of independent pieces of work.
typedef void atlas_job(void *batch, size_t index);

/// All zeros is a valid set of options.
typedef struct {
    int32_t max_size;  ///< The longest side of a page; 0 means ATLAS_DEFAULT_MAX_SIZE.
    int32_t border;    ///< Pixels kept for each rectangle on each of its four sides.
    bool rotate;       ///< Rectangles may be turned by 90 degrees.
    bool power_of_two; ///< Both sides of each page are powers of two.
    uint64_t effort;   ///< Search steps; 0 means ATLAS_EFFORT_DEFAULT.
    /// Optional. Calls `job(batch, i)` for each i below `count`, on any threads, and returns when all are
    /// done.
    void (*parallel_for)(void *context, size_t count, atlas_job *job, void *batch);
    /// Optional. Hears, on the calling thread, how much of the work is done, from 0 to 1.
    void (*progress)(void *context, float done);
    void *context; ///< Passed to both callbacks.
} atlas_options;

typedef enum {
    ATLAS_OK,
    ATLAS_TOO_LARGE,   ///< The rectangle at `culprit`, with its border, does not fit on a page.
    ATLAS_BAD_SIZE,    ///< The rectangle at `culprit` has a negative side.
    ATLAS_BAD_OPTIONS, ///< `max_size`, `border` or the count is negative or past its limit.
    ATLAS_OUT_OF_MEMORY,
} atlas_status;

typedef struct {
    atlas_place *places; ///< One for each rectangle, in the order given.
    atlas_size *pages;   ///< No longer than 2:1, unless a rectangle is too long for that.
    int32_t page_count;  ///< At least 1.
    int64_t page_area;   ///< Of all the pages, in pixels.
    int64_t unused_area; ///< The part of it that no rectangle or border covers.
    size_t culprit;      ///< After a failure: the index of the rectangle at fault.
} atlas_result;

/// Packs `count` rectangles into as little area as it can find. An empty one takes no room and goes to 0, 0.
atlas_status atlas_pack(const atlas_size *sizes, size_t count, const atlas_options *options,
                        atlas_result *result);

/// Frees what `atlas_pack` put in `result`. It is harmless after a failure.
void atlas_free(atlas_result *result);

#ifdef __cplusplus
}
#endif

#endif
