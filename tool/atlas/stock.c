#include "stock.h"

#include <stdlib.h>

static int32_t price_of(atlas_kind kind, int32_t typical_side, const atlas_weights *weights) {
    int64_t price = (int64_t)weights->long_side * atlas_max(kind.width, kind.height) +
                    (int64_t)weights->short_side * atlas_min(kind.width, kind.height) +
                    (int64_t)weights->area * kind.width * kind.height / typical_side;
    return (int32_t)atlas_clamp(price * ATLAS_PIXEL / ATLAS_ONE, 0, INT32_MAX);
}

static int dearest_first(const void *left, const void *right) {
    const atlas_shape *a = left, *b = right;
    return a->price != b->price ? b->price - a->price : a->kind - b->kind;
}

static void list_shapes(atlas_stock *stock, const atlas_weights *weights) {
    const atlas_pool *pool = stock->pool;
    int32_t count = 0;
    for (int32_t k = 0; k < pool->kind_count; k++) {
        atlas_kind kind = pool->kinds[k];
        if (kind.count > 0) {
            stock->shapes[count++] = (atlas_shape){(uint16_t)kind.width, (uint16_t)kind.height,
                                                   kind.count > 1 ? stock->counter_count++ : -1, k,
                                                   price_of(kind, pool->typical_side, weights)};
        }
    }
    qsort(stock->shapes, (size_t)count, sizeof *stock->shapes, dearest_first);
    stock->shape_count = 2 * count;
    stock->words = (stock->shape_count + 63) / 64;
    for (int32_t pair = stock->shape_count - 2; pair >= 0; pair -= 2) {
        atlas_shape shape = stock->shapes[pair / 2];
        stock->shapes[pair] = shape;
        stock->shapes[pair + 1] =
            (atlas_shape){shape.height, shape.width, shape.counter, shape.kind, shape.price};
        stock->shape_of_kind[shape.kind] = pair;
        stock->rank[shape.width] = stock->rank[shape.height] = 1;
    }
    for (int32_t length = 1; length <= stock->longest; length++) {
        stock->rank[length] = (uint16_t)(stock->rank[length] + stock->rank[length - 1]);
    }
}

/// A shape's height is the width of its twin, so `twin` is 0 to index widths and 1 to index heights.
static bool index_sides(const atlas_stock *stock, atlas_side_index *index, int32_t twin) {
    size_t words = (size_t)stock->words, set_words = ((size_t)stock->rank[stock->longest] + 1) * words;
    index->up_to = calloc(set_words + 1, sizeof *index->up_to);
    index->exactly = calloc((size_t)stock->shape_count + 1, sizeof *index->exactly);
    index->first = calloc((size_t)stock->longest + 3, sizeof *index->first);
    if (!index->up_to || !index->exactly || !index->first) {
        return false;
    }
    for (int32_t shape = 0; shape < stock->shape_count; shape++) {
        int32_t length = stock->shapes[shape ^ twin].width;
        atlas_set_add(index->up_to + stock->rank[length] * words, shape);
        index->first[length + 2] += atlas_shape_exists(stock, shape);
    }
    for (size_t i = words; i < set_words; i++) {
        index->up_to[i] |= index->up_to[i - words];
    }
    for (int32_t length = 1; length < stock->longest + 3; length++) {
        index->first[length] += index->first[length - 1];
    }
    for (int32_t shape = 0; shape < stock->shape_count; shape++) {
        if (atlas_shape_exists(stock, shape)) {
            index->exactly[index->first[stock->shapes[shape ^ twin].width + 1]++] = shape;
        }
    }
    return true;
}

bool atlas_make_stock(atlas_stock *stock, const atlas_pool *pool, const atlas_weights *weights) {
    *stock = (atlas_stock){.pool = pool, .longest = atlas_max(pool->widest, pool->tallest)};
    stock->shapes = calloc(2 * (size_t)pool->kind_count, sizeof *stock->shapes);
    stock->shape_of_kind = calloc((size_t)pool->kind_count, sizeof *stock->shape_of_kind);
    stock->rank = calloc((size_t)stock->longest + 1, sizeof *stock->rank);
    if (!stock->shapes || !stock->shape_of_kind || !stock->rank) {
        return false;
    }
    list_shapes(stock, weights);
    return index_sides(stock, &stock->by_width, 0) && index_sides(stock, &stock->by_height, 1);
}

static void free_index(atlas_side_index *index) {
    free(index->up_to);
    free(index->exactly);
    free(index->first);
}

void atlas_free_stock(atlas_stock *stock) {
    free(stock->shapes);
    free(stock->shape_of_kind);
    free(stock->rank);
    free_index(&stock->by_width);
    free_index(&stock->by_height);
}
