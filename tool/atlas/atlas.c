// Sorts the caller's rectangles into kinds, and deals them out to pages.
#include "atlas.h"

#include "search.h"

#include <stdlib.h>

typedef struct {
    uint64_t order; ///< Equal for pieces of one kind, and otherwise as good as random.
    atlas_size size;
    uint32_t index;
} piece;

typedef struct {
    atlas_search search;
    const atlas_size *sizes;
    atlas_result *result;
    int32_t page_capacity;
    piece *pieces;
    // These three have an entry for each kind. Those before `first_kind` are used up.
    atlas_kind *kinds;
    int32_t *next_piece;
    atlas_kind *on_page;
    int32_t first_kind, kind_count;
    int64_t area, area_left;
} packer;

static atlas_status check(const atlas_size *sizes, size_t count, const atlas_options *options,
                          int32_t *max_size, size_t *culprit) {
    *max_size = options->max_size ? options->max_size : ATLAS_DEFAULT_MAX_SIZE;
    if (*max_size < 0 || *max_size > ATLAS_LARGEST_MAX_SIZE || options->border < 0 ||
        options->border > ATLAS_LARGEST_MAX_SIZE || count > ATLAS_MOST_RECTANGLES) {
        return ATLAS_BAD_OPTIONS;
    }
    while (options->power_of_two && (*max_size & (*max_size - 1))) {
        *max_size &= *max_size - 1;
    }
    for (size_t i = 0; i < count; i++) {
        int32_t shorter = atlas_min(sizes[i].width, sizes[i].height);
        if (shorter < 0 ||
            (shorter > 0 && atlas_max(sizes[i].width, sizes[i].height) > *max_size - 2 * options->border)) {
            *culprit = i;
            return shorter < 0 ? ATLAS_BAD_SIZE : ATLAS_TOO_LARGE;
        }
    }
    return ATLAS_OK;
}

static int by_kind(const void *left, const void *right) {
    const piece *a = left, *b = right;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return (a->index > b->index) - (a->index < b->index);
}

static bool sort_into_kinds(packer *job, size_t count) {
    const atlas_options *options = job->search.options;
    job->pieces = calloc(count + 1, sizeof *job->pieces);
    job->kinds = calloc(count + 1, sizeof *job->kinds);
    job->next_piece = calloc(count + 1, sizeof *job->next_piece);
    job->on_page = calloc(count + 1, sizeof *job->on_page);
    if (!job->pieces || !job->kinds || !job->next_piece || !job->on_page) {
        return false;
    }
    int32_t piece_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (atlas_area(job->sizes[i]) == 0) {
            continue;
        }
        atlas_size size = {job->sizes[i].width + 2 * options->border,
                           job->sizes[i].height + 2 * options->border};
        if (options->rotate && size.height > size.width) {
            size = (atlas_size){size.height, size.width};
        }
        job->pieces[piece_count++] =
            (piece){atlas_scramble((uint64_t)size.width << 32 | (uint64_t)size.height), size, i};
        job->area += atlas_area(size);
    }
    qsort(job->pieces, (size_t)piece_count, sizeof *job->pieces, by_kind);
    for (int32_t i = 0; i < piece_count; i++) {
        if (i == 0 || job->pieces[i].order != job->pieces[i - 1].order) {
            job->next_piece[job->kind_count] = i;
            job->kinds[job->kind_count++] =
                (atlas_kind){job->pieces[i].size.width, job->pieces[i].size.height, 0};
        }
        job->kinds[job->kind_count - 1].count++;
    }
    job->area_left = job->area;
    return true;
}

/// A page chooses from a sample of what is left, so that many pages take no more than linear time.
static atlas_pool next_pool(const packer *job, int64_t page_area, int64_t budget) {
    const atlas_kind *kinds = job->kinds + job->first_kind;
    int64_t enough_kinds = atlas_clamp(budget / 32, 16, 1024), area = 0;
    int32_t count = 0;
    for (; job->first_kind + count < job->kind_count && (count < enough_kinds || area < 2 * page_area);
         count++) {
        area += (int64_t)kinds[count].count * kinds[count].width * kinds[count].height;
    }
    return atlas_measure(kinds, count, job->search.options->rotate);
}

/// Finds the smallest page for the pieces in `layout`, which come from `source`.
static atlas_size settle_page(packer *job, const atlas_pool *source, int64_t budget, atlas_layout *layout) {
    for (int32_t i = 0; i < source->kind_count; i++) {
        job->on_page[i] = (atlas_kind){source->kinds[i].width, source->kinds[i].height, 0};
    }
    for (int32_t i = 0; i < layout->count; i++) {
        job->on_page[layout->placements[i].kind].count++;
    }
    atlas_pool pool = atlas_measure(job->on_page, source->kind_count, source->rotate);
    bool sideways = pool.tallest > pool.widest;
    if (sideways) {
        for (int32_t i = 0; i < pool.kind_count; i++) {
            job->on_page[i] =
                (atlas_kind){source->kinds[i].height, source->kinds[i].width, job->on_page[i].count};
        }
        pool = atlas_measure(job->on_page, source->kind_count, source->rotate);
        atlas_transpose(layout);
    }
    if (budget > 0) {
        atlas_shrink(&job->search, &pool, budget, layout);
    }
    if (sideways) {
        atlas_transpose(layout);
    }
    return atlas_page_around(&job->search, layout->extent, pool.widest);
}

static bool add_page(packer *job, atlas_size size) {
    atlas_result *result = job->result;
    if (result->page_count == job->page_capacity) {
        job->page_capacity = 2 * job->page_capacity + 4;
        atlas_size *pages = realloc(result->pages, (size_t)job->page_capacity * sizeof *pages);
        if (!pages) {
            return false;
        }
        result->pages = pages;
    }
    result->pages[result->page_count++] = size;
    result->page_area += atlas_area(size);
    return true;
}

/// Gives each placement to one of the caller's rectangles, and makes a page of them.
static bool deal_out(packer *job, const atlas_layout *layout, atlas_size page) {
    int32_t *next_piece = job->next_piece + job->first_kind, border = job->search.options->border;
    // Mirroring the page in its diagonal turns every piece, so no more than half need be turned.
    int32_t turned_less_upright = 0;
    for (int32_t i = 0; i < layout->count; i++) {
        atlas_placement at = layout->placements[i];
        atlas_size size = job->sizes[job->pieces[next_piece[at.kind]++].index];
        if (size.width != size.height) {
            turned_less_upright += at.width != size.width + 2 * border ? 1 : -1;
        }
    }
    bool mirror = turned_less_upright > 0;
    for (int32_t i = 0; i < layout->count; i++) {
        next_piece[layout->placements[i].kind]--;
    }
    for (int32_t i = 0; i < layout->count; i++) {
        atlas_placement at = layout->placements[i];
        uint32_t index = job->pieces[next_piece[at.kind]++].index;
        job->kinds[job->first_kind + at.kind].count--;
        job->result->places[index] = (atlas_place){
            .page = job->result->page_count,
            .x = (mirror ? at.y : at.x) + border,
            .y = (mirror ? at.x : at.y) + border,
            .rotated = (mirror ? at.height : at.width) != job->sizes[index].width + 2 * border,
        };
    }
    job->area_left -= layout->placed_area;
    return add_page(job, mirror ? (atlas_size){page.height, page.width} : page);
}

static void drop_empty_kinds(packer *job, int32_t pool_size) {
    int32_t kept = job->first_kind + pool_size;
    for (int32_t i = kept - 1; i >= job->first_kind; i--) {
        if (job->kinds[i].count > 0) {
            job->kinds[--kept] = job->kinds[i];
            job->next_piece[kept] = job->next_piece[i];
        }
    }
    job->first_kind = kept;
}

static bool pack_next_page(packer *job) {
    atlas_search *search = &job->search;
    atlas_size box = {search->max_size, search->max_size};
    // The full pages share half of the effort. The last, whose size is free, has the rest.
    int64_t share = search->effort / 2 / (job->area / atlas_area(box) + (job->area < atlas_area(box)));
    atlas_pool pool = next_pool(job, atlas_area(box), share);
    atlas_layout layout = {0};
    atlas_fill(search, &pool, box, share, &layout);
    int64_t budget = 0;
    if (layout.placed_area == job->area_left) {
        budget = atlas_clamp(search->effort - search->steps, (search->effort + 1) / 2, search->effort);
    } else if (layout.placed_area < atlas_area(box) / 100 * 97) {
        budget = share / 2;
    }
    bool ok = !search->out_of_memory;
    if (ok) {
        atlas_size page = settle_page(job, &pool, budget, &layout);
        ok = !search->out_of_memory && deal_out(job, &layout, page);
        drop_empty_kinds(job, pool.kind_count);
    }
    free(layout.placements);
    return ok;
}

atlas_status atlas_pack(const atlas_size *sizes, size_t count, const atlas_options *options,
                        atlas_result *result) {
    *result = (atlas_result){0};
    uint64_t effort = options->effort ? options->effort : ATLAS_EFFORT_DEFAULT, most_effort = UINT64_C(1)
                                                                                              << 48;
    packer job = {
        .search = {.options = options, .effort = (int64_t)(effort < most_effort ? effort : most_effort)},
        .sizes = sizes,
        .result = result};
    atlas_status status = check(sizes, count, options, &job.search.max_size, &result->culprit);
    if (status != ATLAS_OK) {
        return status;
    }
    result->places = calloc(count + 1, sizeof *result->places);
    bool ok = result->places && sort_into_kinds(&job, count);
    while (ok && job.area_left > 0) {
        ok = pack_next_page(&job);
    }
    if (ok && result->page_count == 0) {
        ok = add_page(&job, (atlas_size){1, 1});
    }
    result->unused_area = result->page_area - job.area;
    free(job.pieces);
    free(job.kinds);
    free(job.next_piece);
    free(job.on_page);
    if (!ok) {
        atlas_free(result);
    } else if (options->progress) {
        options->progress(options->context, 1);
    }
    return ok ? ATLAS_OK : ATLAS_OUT_OF_MEMORY;
}

void atlas_free(atlas_result *result) {
    free(result->places);
    free(result->pages);
    *result = (atlas_result){0};
}
