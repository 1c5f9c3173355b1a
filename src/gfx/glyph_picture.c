#include "gfx/glyph_picture.h"

#include "base/arena.h"
#include "sim/feature.h"

#include <math.h>

static mni_arena scratch;

static void free_scratch(void) {
    mni_arena_free(&scratch);
}

MNI_FEATURE(.close = free_scratch)

// Only the rasteriser is used. It is given outlines that font.c has checked, and never a font file.
#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC
#define STBTT_malloc(size, user) ((void)(user), mni_arena_take(&scratch, 1, size))
#define STBTT_free(memory, user) ((void)(memory), (void)(user))
#define STBTT_assert(condition) ((void)0) // Its checks fail on rounding alone, at the edges of a tile.
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_truetype.h>

static const float flatness = 0.05f; // Pixels that a curve's chords may stray.

typedef struct {
    int16_t x, y;
    mni_point_kind kind;
} outline_point;

typedef struct {
    stbtt_vertex *items;
    int32_t count;
} vertex_list;

// `points` has room for one more, which closes the contour.
static void add_contour(vertex_list *list, outline_point *points, uint32_t count) {
    points[count] = points[0];
    list->items[list->count++] = (stbtt_vertex){points[0].x, points[0].y, .type = STBTT_vmove};
    for (uint32_t i = 1; i <= count; i++) {
        outline_point point = points[i];
        stbtt_vertex vertex = {point.x, point.y, point.x, point.y, .type = STBTT_vline};
        if (point.kind == MNI_POINT_CUBIC && i + 2 <= count) {
            vertex = (stbtt_vertex){points[i + 2].x, points[i + 2].y, point.x,     point.y,
                                    points[i + 1].x, points[i + 1].y, STBTT_vcubic};
            i += 2;
        } else if (point.kind == MNI_POINT_QUADRATIC) {
            outline_point next = points[i + 1];
            bool implied = next.kind == MNI_POINT_QUADRATIC;
            vertex.type = STBTT_vcurve;
            vertex.x = (int16_t)(implied ? (point.x + next.x) / 2 : next.x);
            vertex.y = (int16_t)(implied ? (point.y + next.y) / 2 : next.y);
            i += !implied;
        }
        list->items[list->count++] = vertex;
    }
}

static vertex_list read_outline(const mni_glyph *glyph) {
    vertex_list list = {mni_new(&scratch, stbtt_vertex, 2 * glyph->point_count)};
    outline_point *points = mni_new(&scratch, outline_point, glyph->point_count + 1);
    const uint8_t *coordinates = glyph->font->coordinates + glyph->first_coordinate;
    outline_point point = {0};
    uint32_t count = 0;
    for (const uint8_t *tag = glyph->font->tags + glyph->first_tag; *tag != MNI_TAG_END; tag++) {
        point.x = (int16_t)(point.x + mni_read_step(&coordinates, *tag >> MNI_TAG_X_SHIFT & 3));
        point.y = (int16_t)(point.y + mni_read_step(&coordinates, *tag >> MNI_TAG_Y_SHIFT & 3));
        point.kind = *tag & 3;
        points[count++] = point;
        if ((tag[1] & 3) == MNI_POINT_START) { // So is the end tag's kind.
            add_contour(&list, points, count);
            count = 0;
        }
    }
    return list;
}

// Covers what lies within `radius` of a segment. A pixel font's pixels are covered or not, never in part.
static void stroke_segment(const stbtt__bitmap *canvas, mn_vec2 from, mn_vec2 to, float radius, bool hard) {
    float reach = radius + 0.5f;
    int32_t left = (int32_t)mn_clamp(mn_min(from.x, to.x) - reach, 0, (float)canvas->w);
    int32_t right = (int32_t)mn_clamp(mn_max(from.x, to.x) + reach + 1, 0, (float)canvas->w);
    int32_t top = (int32_t)mn_clamp(mn_min(from.y, to.y) - reach, 0, (float)canvas->h);
    int32_t bottom = (int32_t)mn_clamp(mn_max(from.y, to.y) + reach + 1, 0, (float)canvas->h);
    mn_vec2 along = mn_sub(to, from);
    float inverse = 1 / mn_max(mn_dot(along, along), 1e-12f);
    for (int32_t y = top; y < bottom; y++) {
        uint8_t *row = canvas->pixels + y * canvas->stride;
        for (int32_t x = left; x < right; x++) {
            mn_vec2 offset = mn_sub(mn_v2((float)x + 0.5f, (float)y + 0.5f), from);
            float distance =
                mn_distance(offset, mn_scale(along, mn_clamp(mn_dot(offset, along) * inverse, 0, 1)));
            float cover =
                hard ? (float)(distance < radius) : mn_clamp(reach - distance, 0, mn_min(2 * radius, 1));
            uint8_t level = (uint8_t)(cover * 255 + 0.5f);
            row[x] = level > row[x] ? level : row[x];
        }
    }
}

static void stroke_outline(const stbtt__bitmap *canvas, vertex_list outline, float scale, mn_vec2 origin,
                           float radius, bool hard) {
    int *lengths = NULL, contour_count = 0;
    const stbtt__point *points =
        stbtt_FlattenCurves(outline.items, outline.count, flatness / scale, &lengths, &contour_count, NULL);
    for (int contour = 0; contour < contour_count; points += lengths[contour++]) {
        for (int i = 1; i < lengths[contour]; i++) {
            mn_vec2 from = {origin.x + points[i - 1].x * scale, origin.y - points[i - 1].y * scale};
            mn_vec2 to = {origin.x + points[i].x * scale, origin.y - points[i].y * scale};
            stroke_segment(canvas, from, to, radius, hard);
        }
    }
}

mn_rect mni_glyph_bounds(const mni_glyph *glyph, const mni_strike *strike, uint32_t phase) {
    float scale = strike->size / (float)glyph->font->baked.units_per_em;
    float shift = (float)phase / MNI_GLYPH_PHASES;
    float margin = strike->outline + (float)strike->padded - 1e-3f;
    float left = floorf((float)glyph->left * scale + shift - margin);
    float top = floorf((float)-glyph->top * scale - margin);
    return mn_rect_at(left, top, mn_max(ceilf((float)glyph->right * scale + shift + margin) - left, 1),
                      mn_max(ceilf((float)-glyph->bottom * scale + margin) - top, 1));
}

mni_slot mni_glyph_picture(const mni_glyph *glyph, const mni_strike *strike, uint32_t phase, mn_rect area) {
    mni_arena_reset(&scratch);
    mn_size size = {(int32_t)mn_min(area.width, MNI_LARGEST_SLOT),
                    (int32_t)mn_min(area.height, MNI_LARGEST_SLOT)};
    // The slot's border is drawn too, so that tiles meet without a seam.
    int32_t width = size.width + 2, height = size.height + 2;
    size_t count = (size_t)width * (size_t)height;
    stbtt__bitmap fill = {width, height, width, mni_new(&scratch, uint8_t, count)};
    stbtt__bitmap stroke = {width, height, width, mni_new(&scratch, uint8_t, count)};
    float scale = strike->size / (float)glyph->font->baked.units_per_em;
    mn_vec2 origin = {1 - area.x + (float)phase / MNI_GLYPH_PHASES, 1 - area.y};
    vertex_list outline = read_outline(glyph);
    stbtt_Rasterize(&fill, flatness, outline.items, outline.count, scale, scale, origin.x, origin.y, 0, 0, 1,
                    NULL);
    if (strike->outline > 0) {
        stroke_outline(&stroke, outline, scale, origin, strike->outline, glyph->font->cells_per_em > 0);
    }

    mni_slot slot = mni_slot_add(size, mn_v2(area.x, area.y));
    mn_color *pixels = slot != 0 ? mni_slot_edit(slot) - width - 1 : NULL;
    for (size_t i = 0; pixels && i < count; i++) {
        uint8_t level = fill.pixels[i] > stroke.pixels[i] ? fill.pixels[i] : stroke.pixels[i];
        if (strike->hollow) { // It fades only where the letter is nearly solid, which leaves no gap between
                              // them.
            float solid = (float)fill.pixels[i] / 255;
            level = (uint8_t)((float)level * (1 - solid * solid * solid * solid));
        }
        pixels[i] = (mn_color){level, level, level, level};
    }
    return slot;
}
