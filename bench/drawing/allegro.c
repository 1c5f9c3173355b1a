// Allegro 5, with drawing held so that it batches. Its bitmaps are premultiplied, so a tint with no alpha
// adds.
#include "scene.h"

#include <allegro5/allegro.h>
#include <allegro5/allegro_image.h>
#include <allegro5/allegro_primitives.h>

static scene s;
static ALLEGRO_BITMAP *bitmaps[IMAGES];
static mn_vec2 half;

static ALLEGRO_COLOR color_of(const item *it) {
    return al_map_rgb(it->color.r, it->color.g, it->color.b);
}

static void draw_sprites(float seconds) {
    const item *end = s.items + s.count;
    al_hold_bitmap_drawing(true);
    if (scene_is(&s, "upright")) {
        for (const item *it = s.items; it < end; it++) {
            mn_vec2 corner = mn_sub(position_at(it, seconds), half);
            al_draw_bitmap(bitmaps[0], corner.x, corner.y, 0);
        }
    } else if (scene_is(&s, "rotated")) {
        for (const item *it = s.items; it < end; it++) {
            mn_vec2 center = position_at(it, seconds);
            al_draw_tinted_rotated_bitmap(bitmaps[0], color_of(it), half.x, half.y, center.x, center.y,
                                          it->extent.x + seconds, 0);
        }
    } else {
        const ALLEGRO_COLOR tints[] = {{1, 1, 1, 1}, {1, 1, 1, 0}};
        for (const item *it = s.items; it < end; it++) {
            mn_vec2 corner = mn_sub(position_at(it, seconds), half);
            al_draw_tinted_bitmap(bitmaps[it->image], tints[it->additive], corner.x, corner.y, 0);
        }
    }
    al_hold_bitmap_drawing(false);
}

static void draw_items(float seconds) {
    al_clear_to_color(al_map_rgb(20, 40, 60));
    if (!scene_is(&s, "lines")) {
        draw_sprites(seconds);
        return;
    }
    for (const item *it = s.items; it < s.items + s.count; it++) {
        mn_vec2 from = position_at(it, seconds);
        al_draw_line(from.x, from.y, from.x + it->extent.x, from.y + it->extent.y, color_of(it), 2);
    }
}

static void draw(float seconds) {
    draw_items(seconds);
    al_flip_display();
}

static void load_bitmaps(void) {
    al_set_new_bitmap_flags(ALLEGRO_VIDEO_BITMAP | ALLEGRO_MIN_LINEAR | ALLEGRO_MAG_LINEAR);
    ALLEGRO_BITMAP *atlas = al_load_bitmap(scene_image(&s, IMAGES));
    require(atlas, "cannot load the atlas");
    int width = al_get_bitmap_width(atlas) / ATLAS_COLUMNS;
    int height = al_get_bitmap_height(atlas) / (IMAGES / ATLAS_COLUMNS);
    half = mn_v2((float)width / 2 - 1, (float)height / 2 - 1);
    for (int i = 0; i < IMAGES; i++) {
        bitmaps[i] = scene_is(&s, "atlas")
                         ? al_create_sub_bitmap(atlas, i % ATLAS_COLUMNS * width + 1,
                                                i / ATLAS_COLUMNS * height + 1, width - 2, height - 2)
                         : al_load_bitmap(scene_image(&s, i));
    }
}

int main(int argument_count, char **arguments) {
    scene_open(&s, argument_count, arguments);
    require(al_init() && al_init_image_addon() && al_init_primitives_addon(), "Allegro does not start");
    if (scene_is(&s, "lines")) { // Multisampling is its only way to smooth a line.
        al_set_new_display_option(ALLEGRO_SAMPLE_BUFFERS, 1, ALLEGRO_SUGGEST);
        al_set_new_display_option(ALLEGRO_SAMPLES, 4, ALLEGRO_SUGGEST);
    }
    ALLEGRO_DISPLAY *display = al_create_display(WIDTH, HEIGHT);
    require(display, "no window");
    load_bitmaps();
    if (s.picture) {
        draw_items(0);
        require(al_save_bitmap(s.picture, al_get_backbuffer(display)), "cannot save the picture");
    } else {
        scene_time(&s, draw);
    }
    return 0;
}
