// Lines one pixel wide: a column for each angle, and three rows for each paper. The first is cleared to it.
// The others are cleared to black, and have the paper as a rectangle and as an image.
#include <minnow.h>

enum {
    CELL = 48,
    ANGLES = 18,
    PAPERS = 6,
};

typedef struct {
    int32_t unused;
} game;

static const struct {
    uint32_t paper, ink;
} pairs[PAPERS] = {{0xCCCCCC, 0xFFFFFF}, {0x808080, 0xFFFFFF}, {0x808080, 0x000000},
                   {0x143CA0, 0xFFDC28}, {0xF5E6C8, 0x502814}, {0x28A03C, 0xDC1E1E}};

static void draw(const game *g) {
    (void)g;
    mn_image white = mn_make_image("white", 1, 1, &MN_WHITE);
    for (int32_t row = 0; row < 3 * PAPERS; row++) {
        mn_color paper = mn_hex(pairs[row / 3].paper);
        mn_begin_canvas(mn_v2(ANGLES * CELL, CELL));
        mn_clear(row % 3 ? MN_BLACK : paper);
        if (row % 3 == 1) {
            mn_rectangle(mn_screen(), paper);
        } else if (row % 3 == 2) {
            mn_stretch(white, mn_screen(), .tint = paper);
        }
        for (int32_t i = 0; i < ANGLES; i++) {
            mn_vec2 center = mn_v2(((float)i + 0.5f) * CELL + 0.3f, CELL / 2.0f + 0.3f);
            mn_vec2 reach = mn_scale(mn_direction((float)i * MN_PI / 4 / (ANGLES - 1)), 22);
            mn_line(mn_sub(center, reach), mn_add(center, reach), 1, mn_hex(pairs[row / 3].ink));
        }
        mn_draw(mn_end_canvas(), mn_v2(0, (float)row * CELL), .pivot = {0, 0});
    }
}

MN_GAME(game, .title = "Papers", .size = {ANGLES * CELL, 3 * PAPERS *CELL}, .draw = draw)
