// A sprite, a sound and text: the game whose download is measured.
#include <minnow.h>

#include "assets.h"

typedef struct {
    mn_vec2 fish;
    int32_t gulps;
} game;

static void update(game *g, const mn_input *in) {
    g->fish = mn_add(g->fish, mn_scale(in->move, 2));
    if (mn_pressed(in, MN_BUTTON_A)) {
        g->gulps++;
        mn_play(SOUND_GULP);
    }
}

static void draw(const game *g) {
    mn_clear(mn_rgb(20, 40, 60));
    mn_draw(IMAGE_FISH, mn_add(g->fish, mn_v2(320, 180)));
    mn_textf(mn_v2(12, 8), "Gulps: %d", g->gulps);
}

MN_GAME(game, .title = "Small", .update = update, .draw = draw)
