// Prints CPU nanoseconds a glyph. run.py describes the scene; with TEXT_CASE=picture it draws one column.
#define _POSIX_C_SOURCE 200809L
#include "scene.h"

#include <minnow.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WARM_UP = 10,
    FRAMES = 60,
};

typedef struct {
    int32_t unused;
} game;

static char texts[TEXTS][64];
static bool formats, pictures;

static void load(void) {
    const char *name = getenv("TEXT_CASE");
    formats = name && strcmp(name, "formatted") == 0;
    pictures = name && strcmp(name, "picture") == 0;
    for (int32_t i = 0; i < TEXTS; i++) {
        snprintf(texts[i], sizeof texts[i], FORMAT, VALUES(i));
    }
}

static void draw(const game *g) {
    static int32_t frame;
    static clock_t start;
    (void)g;
    start = frame == WARM_UP ? clock() : start;
    if (frame == WARM_UP + FRAMES) {
        double glyphs = (double)FRAMES * LINES * (double)strlen(texts[0]);
        printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC * 1e9 / glyphs);
        mn_quit();
    }
    for (int32_t i = 0; i < (pictures ? ROWS : LINES); i++) {
        placed_line line = line_at(pictures ? 0 : frame, i);
        mn_vec2 position = {line.x, line.y};
        if (formats) {
            mn_textf(position, FORMAT, VALUES(line.number));
        } else {
            mn_text(position, texts[line.number % TEXTS]);
        }
    }
    frame++;
}

MN_GAME(game, .size = {1280, 720}, .load = load, .draw = draw)
