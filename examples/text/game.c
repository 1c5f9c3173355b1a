// What text can do, in the default font. Hold A or the space bar to zoom in: it stays sharp.
#include <minnow.h>

typedef struct {
    float zoom; // Doublings.
} game;

static const char *const story =
    "The minnow slipped past the pike, under the weir and out to the wide grey sea, where nobody had "
    "ever heard of it. That suited it very well.";

static void update(game *g, const mn_input *in) {
    g->zoom = mn_approach(g->zoom, mn_held(in, MN_BUTTON_A) ? 6 : 0, 3 * MN_DT);
}

static void draw(const game *g) {
    const mn_color gold = mn_hex(0xFFD166), foam = mn_hex(0x9FE3F0), coral = mn_hex(0xFF7A6B);
    const mn_vec2 focus = {345, 56};
    float zoom = mn_exp2(mn_smooth(g->zoom));
    mn_clear(mn_hex(0x12304A));
    mn_begin_camera((mn_camera){.position = mn_add(focus, mn_scale(mn_sub(mn_v2(320, 180), focus), 1 / zoom)),
                                .zoom = zoom});

    mn_text(mn_v2(320, 16), "Type & Waves", .size = 56, .color = gold, .align = MN_ALIGN_CENTER, .outline = 3,
            .outline_color = mn_hex(0x5A2A12), .shadow = {0, 4});

    // The box fits the whole story, which then appears letter by letter.
    mn_text_args speech = mn_text_of(mn_v2(44, 118), story, .size = 15, .color = mn_hex(0x12304A),
                                     .wrap = 270, .reveal = (int32_t)mn_tick() * 2);
    mn_rectangle(mn_rect_grow(mn_text_bounds(speech), 12), mn_hex(0xF4EFE2), .radius = 8);
    mn_text_with(speech);

    mn_text(mn_v2(608, 106), "Ça va, Łódź? Tiếng Việt\nПривет, рыбка!\nΓεια σου, ψαράκι\n♥ ★ ← → ✓",
            .size = 18, .color = foam, .align = MN_ALIGN_RIGHT, .line_spacing = 1.15f);

    float x = 32;
    for (int32_t size = 8; size <= 32; size += 4) {
        mn_text_args sample = mn_text_of(mn_v2(x, 262), mn_format("%d pt", size), .size = (float)size,
                                         .anchor = MN_ANCHOR_BASELINE);
        mn_text_with(sample);
        x += mn_text_bounds(sample).width + 10;
    }

    float sway = mn_sin(mn_time() * 1.5f);
    mn_text(mn_v2(520, 262), "Tilted", .size = 34, .color = coral, .align = MN_ALIGN_CENTER,
            .anchor = MN_ANCHOR_MIDDLE, .angle = 0.3f * sway);
    mn_text(mn_v2(200, 306), "In perspective", .size = 36, .align = MN_ALIGN_CENTER,
            .anchor = MN_ANCHOR_MIDDLE, .turn = {.y = 1.1f * sway});
    mn_text(mn_v2(480, 312), "HOLLOW", .size = 34, .color = MN_TRANSPARENT, .align = MN_ALIGN_CENTER,
            .anchor = MN_ANCHOR_MIDDLE, .letter_spacing = 4, .outline = 1.5f, .outline_color = foam);
    mn_end_camera();
    mn_text(mn_v2(8, 354), mn_format("Hold A to zoom: %.0f×", zoom), .size = 11, .anchor = MN_ANCHOR_BOTTOM,
            .outline = 1.5f);
}

MN_GAME(game, .title = "Text", .update = update, .draw = draw)
