#include "atlas.h"

#include <stdlib.h>

typedef struct {
    atlas_size size;
    size_t index;
} piece;

static int tallest_first(const void *left, const void *right) {
    const piece *a = left, *b = right;
    return a->size.height != b->size.height ? b->size.height - a->size.height : a->index < b->index ? -1 : 1;
}

static int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static int32_t power_of_two_from(int32_t least) {
    int32_t side = 1;
    while (side < least)
        side *= 2;
    return side;
}

atlas_status atlas_pack(const atlas_size *sizes, size_t count, const atlas_options *options,
                        atlas_result *result) {
    *result = (atlas_result){0};
    int32_t limit = options->max_size ? options->max_size : ATLAS_DEFAULT_MAX_SIZE, border = options->border;
    if (limit < 0 || limit > ATLAS_LARGEST_MAX_SIZE || border < 0 || border > limit)
        return ATLAS_BAD_OPTIONS;
    if (options->power_of_two)
        limit = power_of_two_from(limit + 1) / 2;
    int64_t area = 0;
    int32_t width = 1;
    for (size_t i = 0; i < count; i++) {
        result->culprit = i;
        if (sizes[i].width < 0 || sizes[i].height < 0)
            return ATLAS_BAD_SIZE;
        if (larger(sizes[i].width, sizes[i].height) > limit - 2 * border)
            return ATLAS_TOO_LARGE;
        width = larger(width, sizes[i].width + 2 * border);
        if (sizes[i].width && sizes[i].height)
            area += (int64_t)(sizes[i].width + 2 * border) * (sizes[i].height + 2 * border);
    }
    while (width < limit && (int64_t)width * width < area)
        width++;
    piece *pieces = calloc(count + 1, sizeof *pieces);
    result->places = calloc(count + 1, sizeof *result->places);
    result->pages = calloc(count + 1, sizeof *result->pages);
    if (!pieces || !result->places || !result->pages) {
        free(pieces);
        atlas_free(result);
        return ATLAS_OUT_OF_MEMORY;
    }
    for (size_t i = 0; i < count; i++)
        pieces[i] = (piece){sizes[i], i};
    qsort(pieces, count, sizeof *pieces, tallest_first);
    int32_t page = 0, x = 0, y = 0;
    for (size_t i = 0; i < count; i++) {
        if (!pieces[i].size.width || !pieces[i].size.height)
            continue;
        int32_t w = pieces[i].size.width + 2 * border, h = pieces[i].size.height + 2 * border;
        if (x + w > width)
            x = 0, y = result->pages[page].height;
        if (y + h > limit)
            x = y = 0, page++;
        result->places[pieces[i].index] = (atlas_place){page, x + border, y + border, false};
        x += w;
        atlas_size *size = &result->pages[page];
        *size = (atlas_size){larger(size->width, x), larger(size->height, y + h)};
    }
    free(pieces);
    result->page_count = page + 1;
    for (int32_t i = 0; i <= page; i++) {
        atlas_size size = {larger(result->pages[i].width, 1), larger(result->pages[i].height, 1)};
        if (options->power_of_two)
            size = (atlas_size){power_of_two_from(size.width), power_of_two_from(size.height)};
        result->pages[i] = size;
        result->page_area += (int64_t)size.width * size.height;
    }
    result->unused_area = result->page_area - area;
    return ATLAS_OK;
}

void atlas_free(atlas_result *result) {
    free(result->places);
    free(result->pages);
    *result = (atlas_result){0};
}
