// A pool's pieces, priced and indexed for the questions that the beam asks.
#ifndef ATLAS_STOCK_H
#define ATLAS_STOCK_H

#include "pieces.h"
#include "weights.h"

/// A kind of piece, lying one way. Shapes 2k and 2k + 1 are the same kind, as given and turned.
typedef struct {
    uint16_t width, height;
    int32_t counter; ///< Which of a state's counters tells how many are left; -1 if there is only one.
    int32_t kind;
    int32_t price;
} atlas_shape;

/// Indexes the shapes by one of their dimensions.
typedef struct {
    uint64_t *up_to;  ///< For each rank of side, the set of shapes that are no longer than it.
    int32_t *exactly; ///< Shapes in order of length, then of price.
    int32_t *first;   ///< For each length, where its shapes start in `exactly`.
} atlas_side_index;

typedef struct {
    const atlas_pool *pool;
    atlas_shape *shapes; ///< Dearest first.
    int32_t shape_count, counter_count;
    int32_t words; ///< In a set of shapes, which has one bit for each.
    int32_t longest;
    int32_t *shape_of_kind;
    uint16_t *rank; ///< For each length up to `longest`, how many distinct sides are no longer.
    atlas_side_index by_width, by_height;
} atlas_stock;

/// Returns false when out of memory. Either way, free the stock afterwards.
bool atlas_make_stock(atlas_stock *stock, const atlas_pool *pool, const atlas_weights *weights);
void atlas_free_stock(atlas_stock *stock);

/// False for the turned shape of a square, or of a piece that may not turn.
static inline bool atlas_shape_exists(const atlas_stock *stock, int32_t shape) {
    return shape % 2 == 0 ||
           (stock->pool->rotate && stock->shapes[shape].width != stock->shapes[shape].height);
}

static inline bool atlas_set_has(const uint64_t *set, int32_t shape) {
    return set[shape >> 6] >> (shape & 63) & 1;
}

static inline void atlas_set_add(uint64_t *set, int32_t shape) {
    set[shape >> 6] |= UINT64_C(1) << (shape & 63);
}

/// The set of shapes whose side in `index` is at most `length`.
static inline const uint64_t *atlas_up_to(const atlas_stock *stock, const atlas_side_index *index,
                                          int32_t length) {
    return index->up_to + (size_t)stock->rank[atlas_min(length, stock->longest)] * (size_t)stock->words;
}

#endif
