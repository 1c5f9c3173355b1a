// What every part of the packer speaks of: kinds of piece, and layouts of them. Sizes include the border.
// All arithmetic is in integers, which is why every machine finds the same atlas.
#ifndef ATLAS_PIECES_H
#define ATLAS_PIECES_H

#include "atlas.h"

/// Pieces of one size. Where they may turn, the width is the longer side.
typedef struct {
    int32_t width, height, count;
} atlas_kind;

/// The pieces on offer for one page.
typedef struct {
    const atlas_kind *kinds;
    int32_t kind_count;
    bool rotate;
    // The rest is filled in by `atlas_measure`.
    int32_t piece_count;
    int32_t widest, tallest;
    int32_t typical_side;
    int64_t area;
} atlas_pool;

typedef struct {
    uint16_t x, y, width, height;
    int32_t kind;
} atlas_placement;

/// Some or all of a pool's pieces, in the order they were laid.
typedef struct {
    atlas_placement *placements;
    int32_t count;
    atlas_size extent;
    int64_t placed_area;
    int64_t trapped_area; ///< Holes under the pieces.
} atlas_layout;

/// Describes `kinds`, some of which may have a count of 0.
atlas_pool atlas_measure(const atlas_kind *kinds, int32_t kind_count, bool rotate);

/// Whether each piece on its own fits in `box`.
bool atlas_each_fits(const atlas_pool *pool, atlas_size box);

/// Mirrors `layout` in its diagonal.
void atlas_transpose(atlas_layout *layout);

/// Frees `to` and moves `from` into it, leaving `from` empty.
void atlas_move_layout(atlas_layout *to, atlas_layout *from);

/// Rounded down.
int32_t atlas_square_root(int64_t value);

static inline int32_t atlas_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t atlas_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int64_t atlas_clamp(int64_t value, int64_t least, int64_t most) {
    return value > most ? most : value < least ? least : value;
}

static inline int64_t atlas_area(atlas_size size) {
    return (int64_t)size.width * size.height;
}

static inline uint64_t atlas_scramble(uint64_t bits) {
    bits = (bits + 1) * UINT64_C(0x9E3779B97F4A7C15);
    bits = (bits ^ bits >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    return bits ^ bits >> 29;
}

#endif
