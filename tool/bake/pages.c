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

typedef struct {
    MNI_ARRAY(loose_piece) pieces;
    atlas_result atlas;
    mni_baked_page **pages;
} packing;

static void take_pieces(mni_arena *arena, record *item, packing *work) {
    const mni_baked_image *cut = (const mni_baked_image *)item->contents.data;
    size_t size = sizeof *cut + cut->piece_count * sizeof *cut->pieces;
    mni_baked_image *image = mni_arena_copy(arena, cut, size);
    const uint8_t *pixels = item->contents.data + size;
    for (mni_baked_piece *piece = image->pieces; piece < image->pieces + image->piece_count; piece++) {
        mni_bytes bordered = {pixels, sizeof(mn_color) * (size_t)(piece->width + 2 * SPRITE_BORDER) *
                                          (size_t)(piece->height + 2 * SPRITE_BORDER)};
        loose_piece loose = {.piece = piece,
                             .pixels = bordered,
                             .hash = stamp_bytes(piece->width, bordered),
                             .order = work->pieces.count};
        *mni_push(&work->pieces) = loose;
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

static void place_piece(void *context, size_t index) {
    const packing *work = context;
    const loose_piece *loose = &work->pieces.items[index];
    atlas_place place = work->atlas.places[loose->rectangle];
    mni_baked_piece *piece = loose->piece;
    piece->page = (uint16_t)place.page;
    piece->x = (uint16_t)place.x;
    piece->y = (uint16_t)place.y;
    if (loose->is_copy) {
        return;
    }
    mni_baked_page *page = work->pages[place.page];
    mn_color *to = page->pixels + (size_t)(place.y - SPRITE_BORDER) * page->width + (place.x - SPRITE_BORDER);
    size_t row_size = sizeof(mn_color) * (size_t)(piece->width + 2 * SPRITE_BORDER);
    for (size_t row = 0; row * row_size < loose->pixels.size; row++) {
        memcpy(to + row * page->width, loose->pixels.data + row * row_size, row_size);
    }
}

static void run_in_parallel(void *context, size_t count, atlas_job *job, void *batch) {
    (void)context;
    parallel_for(count, job, batch);
}

static bool arrange(mni_arena *arena, packing *work, uint64_t effort) {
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
    return atlas_pack(sizes, count, &options, &work->atlas) == ATLAS_OK &&
           work->atlas.page_count <= UINT16_MAX;
}

static void add_pages(mni_arena *arena, packing *work, output_list *blobs) {
    work->pages = mni_new(arena, mni_baked_page *, (size_t)work->atlas.page_count);
    for (int32_t i = 0; i < work->atlas.page_count; i++) {
        atlas_size shape = work->atlas.pages[i];
        size_t size = sizeof(mni_baked_page) + sizeof(mn_color) * (size_t)shape.width * (size_t)shape.height;
        mni_baked_page *page = work->pages[i] = mni_arena_take(arena, size, 1);
        page->width = (uint32_t)shape.width;
        page->height = (uint32_t)shape.height;
        record item = {.kind = MNI_ASSET_PAGE,
                       .id = (uint32_t)i,
                       .name = mni_format(arena, "page %d", i),
                       .contents = {(const uint8_t *)page, size}};
        *mni_push(blobs) = (output){item, ""};
    }
}

bool pages_make(mni_arena *arena, output_list *blobs, uint64_t effort, failure *why) {
    packing work = {0};
    for (size_t i = 0; i < blobs->count; i++) {
        if (blobs->items[i].item.type == RECORD_IMAGE) {
            take_pieces(arena, &blobs->items[i].item, &work);
        }
    }
    if (!work.pieces.count) {
        return true;
    }
    bool arranged = arrange(arena, &work, effort) ||
                    fail(why, "the game's %zu images are too many to pack; remove some", work.pieces.count);
    if (arranged) {
        add_pages(arena, &work, blobs);
        parallel_for(work.pieces.count, place_piece, &work);
    }
    atlas_free(&work.atlas);
    free(work.pieces.items);
    return arranged;
}
