// Moving sprites, as pixi.html draws them. run.py writes the images and `items`, whose length says how many.
#include <minnow.h>

#include "assets.h"

enum {
    IMAGES = 16
};

typedef struct {
    mn_vec2 position, velocity;
    float angle;
    mn_color tint;
    uint32_t image;
} item;

typedef struct {
    bool varied; // Each has its own image, angle and tint.
} game;

static mn_image images[IMAGES];

static void load(void) {
    for (int32_t i = 0; i < IMAGES; i++) {
        images[i] = mn_image_named((char[]){(char)('a' + i), 0});
    }
}

static void update(game *g, const mn_input *in) {
    g->varied |= mn_pressed(in, MN_KEY_V);
}

static void draw(const game *g) {
    const item *items = (const item *)mn_data_bytes(DATA_ITEMS);
    const item *end = items + (size_t)mn_data_size(DATA_ITEMS) / sizeof(item);
    float seconds = mn_time();
    mn_clear(mn_rgb(20, 40, 60));
    if (g->varied) {
        for (const item *it = items; it < end; it++) {
            mn_draw(images[it->image], mn_add(it->position, mn_scale(it->velocity, seconds)),
                    .angle = it->angle + it->velocity.x * seconds, .tint = it->tint);
        }
    } else {
        for (const item *it = items; it < end; it++) {
            mn_draw(images[0], mn_add(it->position, mn_scale(it->velocity, seconds)));
        }
    }
}

MN_GAME(game, .size = {640, 360}, .load = load, .update = update, .draw = draw)
