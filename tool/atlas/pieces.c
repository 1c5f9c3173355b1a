#include "pieces.h"

#include <stdlib.h>

atlas_pool atlas_measure(const atlas_kind *kinds, int32_t kind_count, bool rotate) {
    atlas_pool pool = {.kinds = kinds, .kind_count = kind_count, .rotate = rotate};
    int64_t sides = 0;
    for (const atlas_kind *kind = kinds; kind < kinds + kind_count; kind++) {
        if (kind->count == 0) {
            continue;
        }
        pool.piece_count += kind->count;
        pool.widest = atlas_max(pool.widest, kind->width);
        pool.tallest = atlas_max(pool.tallest, kind->height);
        pool.area += (int64_t)kind->count * kind->width * kind->height;
        sides += (int64_t)kind->count * (kind->width + kind->height);
    }
    pool.typical_side = sides ? (int32_t)(2 * pool.area / sides) : 1;
    return pool;
}

bool atlas_each_fits(const atlas_pool *pool, atlas_size box) {
    return (pool->widest <= box.width && pool->tallest <= box.height) ||
           (pool->rotate && pool->widest <= box.height && pool->tallest <= box.width);
}

void atlas_transpose(atlas_layout *layout) {
    for (int32_t i = 0; i < layout->count; i++) {
        atlas_placement was = layout->placements[i];
        layout->placements[i] = (atlas_placement){was.y, was.x, was.height, was.width, was.kind};
    }
    layout->extent = (atlas_size){layout->extent.height, layout->extent.width};
}

void atlas_move_layout(atlas_layout *to, atlas_layout *from) {
    free(to->placements);
    *to = *from;
    *from = (atlas_layout){0};
}

int32_t atlas_square_root(int64_t value) {
    int32_t root = 0;
    for (int32_t bit = 1 << 30; bit; bit /= 2) {
        if ((int64_t)(root + bit) * (root + bit) <= value) {
            root += bit;
        }
    }
    return root;
}
