#include "tool/bake/sprite.h"

#include "minnow/maths.h"

#include "assets/image_format.h"

#include <string.h>

enum {
    LARGEST_PIECE = MNI_LARGEST_PAGE - 2 * SPRITE_BORDER
};

typedef struct {
    int32_t left, top, right, bottom;
} bounds;

// One transparent pixel stays round what shows, since filtering fades an edge out across it.
static bounds visible_bounds(bitmap picture) {
    bitmap_area seen = bitmap_visible_area(picture);
    if (!seen.width) {
        return (bounds){0};
    }
    return (bounds){mn_clamp_int(seen.x - 1, 0, picture.width), mn_clamp_int(seen.y - 1, 0, picture.height),
                    mn_clamp_int(seen.x + seen.width + 1, 0, picture.width),
                    mn_clamp_int(seen.y + seen.height + 1, 0, picture.height)};
}

static mn_color premultiplied(mn_color color) {
    return mn_rgba((uint8_t)((color.r * color.a + 127) / 255), (uint8_t)((color.g * color.a + 127) / 255),
                   (uint8_t)((color.b * color.a + 127) / 255), color.a);
}

static void add_pixels(bitmap picture, mni_baked_piece piece, buffer *to) {
    size_t count = (size_t)(piece.width + 2 * SPRITE_BORDER) * (size_t)(piece.height + 2 * SPRITE_BORDER);
    size_t start = buffer_add(to, NULL, count * sizeof(mn_color));
    mn_color *out = (mn_color *)(to->items + start);
    for (int32_t y = piece.top - SPRITE_BORDER; y < piece.top + piece.height + SPRITE_BORDER; y++) {
        const mn_color *row = bitmap_row(picture, mn_clamp_int(y, 0, picture.height - 1));
        for (int32_t x = piece.left - SPRITE_BORDER; x < piece.left + piece.width + SPRITE_BORDER; x++) {
            *out++ = premultiplied(row[mn_clamp_int(x, 0, picture.width - 1)]);
        }
    }
}

static mni_baked_piece piece_at(bounds kept, int32_t column, int32_t row) {
    int32_t left = kept.left + column * LARGEST_PIECE;
    int32_t top = kept.top + row * LARGEST_PIECE;
    return (mni_baked_piece){.left = left,
                             .top = top,
                             .width = (uint16_t)mn_clamp_int(kept.right - left, 0, LARGEST_PIECE),
                             .height = (uint16_t)mn_clamp_int(kept.bottom - top, 0, LARGEST_PIECE)};
}

void sprite_cut(const import_image *image, buffer *to) {
    bitmap picture = image->pixels;
    bool sliced = image->slice[0] || image->slice[1] || image->slice[2] || image->slice[3];
    bounds kept = sliced ? (bounds){0, 0, picture.width, picture.height} : visible_bounds(picture);
    int32_t columns = (kept.right - kept.left + LARGEST_PIECE - 1) / LARGEST_PIECE;
    int32_t rows = (kept.bottom - kept.top + LARGEST_PIECE - 1) / LARGEST_PIECE, count = columns * rows;

    mni_baked_image head = {.width = (uint32_t)picture.width,
                            .height = (uint32_t)picture.height,
                            .pivot_x = image->has_pivot ? image->pivot_x : (float)picture.width / 2,
                            .pivot_y = image->has_pivot ? image->pivot_y : (float)picture.height / 2,
                            .piece_count = (uint32_t)count};
    memcpy(head.slice, image->slice, sizeof head.slice);
    size_t area = (size_t)(kept.right - kept.left + 2 * SPRITE_BORDER * columns) *
                  (size_t)(kept.bottom - kept.top + 2 * SPRITE_BORDER * rows);
    mni_reserve(to,
                to->count + sizeof head + (size_t)count * sizeof *head.pieces + area * sizeof(mn_color) + 1);
    buffer_add(to, &head, sizeof head);
    for (int32_t i = 0; i < count; i++) {
        mni_baked_piece piece = piece_at(kept, i % columns, i / columns);
        buffer_add(to, &piece, sizeof piece);
    }
    for (int32_t i = 0; i < count; i++) {
        add_pixels(picture, piece_at(kept, i % columns, i / columns), to);
    }
}
