// The texts that game.c and ../allegro.c draw, and where. ../love/main.lua has the same in Lua.
#pragma once

enum {
    LINES = 2000,
    TEXTS = 4096,
    ROWS = 32,
};

#define FORMAT "Player %04d caught %06d minnows in the Weir"
#define VALUES(n) (n) % TEXTS, (n) % TEXTS * 7919 % 1000000

typedef struct {
    float x, y;
    int number; // For VALUES.
} placed_line;

static inline placed_line line_at(int frame, int i) {
    int row = i % ROWS, column = i / ROWS;
    return (placed_line){(float)(column * 13), (float)(row * 22), frame * 61 + i};
}
