#include "game/scene.h"

#include <allegro5/allegro.h>
#include <allegro5/allegro_image.h>
#include <allegro5/allegro_ttf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WARM_UP = 3,
    FRAMES = 10,
};

static char texts[TEXTS][64];

static void draw(const ALLEGRO_FONT *font, int frame, int lines, bool formats) {
    al_clear_to_color(al_map_rgb(0, 0, 0));
    ALLEGRO_COLOR white = al_map_rgb(255, 255, 255);
    al_hold_bitmap_drawing(true);
    for (int i = 0; i < lines; i++) {
        placed_line line = line_at(frame, i);
        if (formats) {
            al_draw_textf(font, white, line.x, line.y, 0, FORMAT, VALUES(line.number));
        } else {
            al_draw_text(font, white, line.x, line.y, 0, texts[line.number % TEXTS]);
        }
    }
    al_hold_bitmap_drawing(false);
}

int main(void) {
    const char *name = getenv("TEXT_CASE");
    if (!name || !al_init() || !al_init_font_addon() || !al_init_ttf_addon() || !al_init_image_addon()) {
        return 1;
    }
    al_set_new_display_option(ALLEGRO_VSYNC, 2, ALLEGRO_SUGGEST);
    ALLEGRO_DISPLAY *display = al_create_display(1280, 720);
    ALLEGRO_FONT *font = display ? al_load_ttf_font(getenv("TEXT_FONT"), 16, 0) : NULL;
    if (!font) {
        return 1;
    }
    for (int i = 0; i < TEXTS; i++) {
        snprintf(texts[i], sizeof texts[i], FORMAT, VALUES(i));
    }
    if (strcmp(name, "picture") == 0) {
        draw(font, 0, ROWS, false);
        return !al_save_bitmap(getenv("TEXT_PICTURE"), al_get_backbuffer(display));
    }
    clock_t start = 0;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        start = frame == WARM_UP ? clock() : start;
        draw(font, frame, LINES, strcmp(name, "formatted") == 0);
        al_flip_display();
    }
    double glyphs = (double)FRAMES * LINES * (double)strlen(texts[0]);
    printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC * 1e9 / glyphs);
    return 0;
}
