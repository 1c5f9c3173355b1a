// Packs random rectangles on one thread, and prints the seconds and the percentage wasted:
// bench_rectangles minnow|stb COUNT
#include "base/hash.h"
#include "base/memory.h"
#include "tool/atlas/atlas.h"

#define STB_RECT_PACK_IMPLEMENTATION
#include <stb/stb_rect_pack.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    SIDE = ATLAS_DEFAULT_MAX_SIZE
};

static int64_t minnow_area(const atlas_size *sizes, int32_t count) {
    atlas_result atlas;
    atlas_pack(sizes, (size_t)count, &(atlas_options){.rotate = true}, &atlas);
    int64_t area = atlas.page_area;
    atlas_free(&atlas);
    return area;
}

/// Fills pages until nothing is left, and crops each.
static int64_t stb_area(const atlas_size *sizes, int32_t count) {
    static stbrp_node nodes[SIDE];
    stbrp_rect *left = mni_allocate((size_t)count, sizeof *left);
    for (int32_t i = 0; i < count; i++) {
        left[i] = (stbrp_rect){.w = sizes[i].width, .h = sizes[i].height};
    }
    int64_t area = 0;
    while (count > 0) {
        stbrp_context page;
        stbrp_init_target(&page, SIDE, SIDE, nodes, SIDE);
        stbrp_pack_rects(&page, left, count);
        int32_t kept = 0, height = 0;
        for (int32_t i = 0; i < count; i++) {
            if (!left[i].was_packed) {
                left[kept++] = left[i];
            } else if (left[i].y + left[i].h > height) {
                height = left[i].y + left[i].h;
            }
        }
        area += (int64_t)SIDE * height;
        count = kept;
    }
    free(left);
    return area;
}

int main(int word_count, char **words) {
    int32_t count = word_count == 3 ? (int32_t)strtol(words[2], NULL, 10) : 0;
    if (count <= 0) {
        return 2;
    }
    atlas_size *sizes = mni_allocate((size_t)count, sizeof *sizes);
    int64_t needed = 0;
    for (int32_t i = 0; i < count; i++) {
        uint64_t random = mni_hash_mix((uint64_t)i + 1);
        sizes[i] = (atlas_size){4 + (int32_t)(random % 61), 4 + (int32_t)(random / 61 % 61)};
        needed += sizes[i].width * sizes[i].height;
    }
    clock_t start = clock();
    int64_t area = strcmp(words[1], "stb") == 0 ? stb_area(sizes, count) : minnow_area(sizes, count);
    printf("%f %f\n", (double)(clock() - start) / CLOCKS_PER_SEC, 100 - 100 * (double)needed / (double)area);
    free(sizes);
    return 0;
}
