// Prints CPU nanoseconds a glyph. run.py describes the scene; with TEXT_CASE=picture it draws one column.
#define _POSIX_C_SOURCE 200809L
#include <minnow.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    LINES = 2000,
    TEXTS = 4096,
    WARM_UP = 10,
    FRAMES = 60,
};

#define FORMAT "Player %04d caught %06d minnows in the Weir"
#define VALUES(n) (n) % TEXTS, (n) % TEXTS * 7919 % 1000000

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
    for (int32_t i = 0; i < (pictures ? 32 : LINES); i++) {
        int32_t row = i % 32, column = i / 32, n = (pictures ? 0 : frame * 61) + i;
        mn_vec2 position = {(float)(column * 13), (float)(row * 22)};
        if (formats) {
            mn_textf(position, FORMAT, VALUES(n));
        } else {
            mn_text(position, texts[n % TEXTS]);
        }
    }
    frame++;
}

MN_GAME(game, .size = {1280, 720}, .load = load, .draw = draw)
