#include "assets/image_format.h"
#include "tool/atlas/atlas.h"
#include "tool/bake/output.h"
#include "tool/bake/sprite.h"
#include "tool/base/parallel.h"
#include "tool/base/stamp.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    mni_baked_piece *piece;
    mni_bytes pixels; // With the border.
    uint64_t hash;
    size_t order;
    size_t rectangle; // Pieces with the same pixels share one.
    bool is_copy;
} loose_piece;

struct page_plan {
    struct {
        loose_piece *items;
        size_t count;
    } pieces;
    const atlas_size *page_sizes;
    int32_t page_count;
    uint8_t *pack;
    const mni_pack_entry *pages;
};

static void take_pieces(mni_arena *arena, record *item, page_plan *work) {
    const mni_baked_image *cut = (const mni_baked_image *)item->contents.data;
    size_t size = sizeof *cut + cut->piece_count * sizeof *cut->pieces;
    mni_baked_image *image = mni_arena_copy(arena, cut, size);
    const uint8_t *pixels = item->contents.data + size;
    for (mni_baked_piece *piece = image->pieces; piece < image->pieces + image->piece_count; piece++) {
        mni_bytes bordered = {pixels, sizeof(mn_color) * (size_t)(piece->width + 2 * SPRITE_BORDER) *
                                          (size_t)(piece->height + 2 * SPRITE_BORDER)};
        size_t order = work->pieces.count++;
        work->pieces.items[order] =
            (loose_piece){piece, bordered, stamp_bytes(piece->width, bordered), order};
        pixels += bordered.size;
    }
    item->contents = (mni_bytes){(const uint8_t *)image, size};
}

static int compare_pieces(const void *left, const void *right) {
    const loose_piece *a = left;
    const loose_piece *b = right;
    return a->hash != b->hash ? (a->hash < b->hash ? -1 : 1) : (a->order > b->order) - (a->order < b->order);
}

static bool same_pixels(const loose_piece *a, const loose_piece *b) {
    return a->hash == b->hash && a->piece->width == b->piece->width && a->pixels.size == b->pixels.size &&
           memcmp(a->pixels.data, b->pixels.data, a->pixels.size) == 0;
}

static void run_in_parallel(void *context, size_t count, atlas_job *job, void *batch) {
    (void)context;
    parallel_for(count, job, batch);
}

static bool arrange(mni_arena *arena, page_plan *work, uint64_t effort) {
    loose_piece *pieces = work->pieces.items;
    qsort(pieces, work->pieces.count, sizeof *pieces, compare_pieces);
    atlas_size *sizes = mni_new(arena, atlas_size, work->pieces.count);
    size_t count = 0;
    for (size_t i = 0; i < work->pieces.count; i++) {
        pieces[i].is_copy = i && same_pixels(&pieces[i - 1], &pieces[i]);
        if (!pieces[i].is_copy) {
            sizes[count++] = (atlas_size){pieces[i].piece->width, pieces[i].piece->height};
        }
        pieces[i].rectangle = count - 1;
    }
    // Nothing is turned: a sample that falls between two pixels would pick the other one, and a game
    // must look the same however its atlas came out.
    atlas_options options = {.max_size = MNI_LARGEST_PAGE,
                             .border = SPRITE_BORDER,
                             .effort = effort,
                             .parallel_for = run_in_parallel};
    atlas_result atlas;
    bool packed = atlas_pack(sizes, count, &options, &atlas) == ATLAS_OK && atlas.page_count <= UINT16_MAX;
    for (size_t i = 0; packed && i < work->pieces.count; i++) {
        atlas_place place = atlas.places[pieces[i].rectangle];
        pieces[i].piece->page = (uint16_t)place.page;
        pieces[i].piece->x = (uint16_t)place.x;
        pieces[i].piece->y = (uint16_t)place.y;
    }
    work->page_count = atlas.page_count;
    work->page_sizes = mni_arena_copy(arena, atlas.pages, (size_t)atlas.page_count * sizeof *atlas.pages);
    atlas_free(&atlas);
    return packed;
}

page_plan *pages_arrange(mni_arena *arena, output_list *blobs, uint64_t effort, failure *why) {
    size_t count = 0;
    for (size_t i = 0; i < blobs->count; i++) {
        const record *item = &blobs->items[i].item;
        count += item->type == RECORD_IMAGE ? ((const mni_baked_image *)item->contents.data)->piece_count : 0;
    }
    page_plan *plan = mni_new(arena, page_plan, 1);
    plan->pieces.items = mni_new(arena, loose_piece, count);
    for (size_t i = 0; i < blobs->count; i++) {
        if (blobs->items[i].item.type == RECORD_IMAGE) {
            take_pieces(arena, &blobs->items[i].item, plan);
        }
    }
    if (count && !arrange(arena, plan, effort)) {
        failure_set(why, "the game's %zu images are too many to pack; remove some", count);
        return NULL;
    }
    for (int32_t i = 0; i < plan->page_count; i++) {
        atlas_size shape = plan->page_sizes[i];
        size_t size = sizeof(mni_baked_page) + sizeof(mn_color) * (size_t)shape.width * (size_t)shape.height;
        record item = {.kind = MNI_ASSET_PAGE,
                       .id = (uint32_t)i,
                       .name = mni_format(arena, "page %d", i),
                       .contents.size = size};
        *mni_push(blobs) = (output){item, ""};
    }
    return plan;
}

static mni_baked_page *page_at(const page_plan *plan, int32_t index) {
    return (mni_baked_page *)(plan->pack + plan->pages[index].offset);
}

static void paint_piece(void *context, size_t index) {
    const page_plan *plan = context;
    const loose_piece *loose = &plan->pieces.items[index];
    const mni_baked_piece *piece = loose->piece;
    mni_baked_page *page = page_at(plan, piece->page);
    mn_color *to =
        page->pixels + (size_t)(piece->y - SPRITE_BORDER) * page->width + (piece->x - SPRITE_BORDER);
    size_t row_size = sizeof(mn_color) * (size_t)(piece->width + 2 * SPRITE_BORDER);
    for (size_t row = 0; !loose->is_copy && row * row_size < loose->pixels.size; row++) {
        memcpy(to + row * page->width, loose->pixels.data + row * row_size, row_size);
    }
}

void pages_paint(page_plan *plan, uint8_t *pack, const mni_pack_entry *pages) {
    plan->pack = pack;
    plan->pages = pages;
    for (int32_t i = 0; i < plan->page_count; i++) {
        page_at(plan, i)->width = (uint32_t)plan->page_sizes[i].width;
        page_at(plan, i)->height = (uint32_t)plan->page_sizes[i].height;
    }
    parallel_for(plan->pieces.count, paint_piece, plan);
}
