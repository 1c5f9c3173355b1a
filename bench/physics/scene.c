// Usage: PROGRAM grid|bodies BODIES SIDE. For each number that it reads, it runs that many steps, then prints
// nanoseconds for each body's step, how many bodies are inside rock, and their mean distance from the start.
#define _POSIX_C_SOURCE 200809L
#include "scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint32_t random_below(uint32_t limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % limit;
}

static bool is_rock(const scene *cave, int32_t x, int32_t y) {
    return x < 1 || y < 1 || x >= cave->side - 1 || y >= cave->side - 1 || cave->cells[y * cave->side + x];
}

// Noise, smoothed by the usual cellular automaton.
static void dig(scene *cave) {
    int32_t side = cave->side;
    for (int32_t i = 0; i < side * side; i++) {
        cave->cells[i] = random_below(100) < 45;
    }
    for (int32_t pass = 0; pass < 4; pass++) {
        uint8_t *next = calloc((size_t)side, (size_t)side);
        for (int32_t i = 0; i < side * side; i++) {
            int32_t rocks = 0;
            for (int32_t near = 0; near < 9; near++) {
                rocks += is_rock(cave, i % side + near % 3 - 1, i / side + near / 3 - 1);
            }
            next[i] = rocks >= 5;
        }
        free(cave->cells);
        cave->cells = next;
    }
    for (int32_t i = 0; i < side * side; i++) {
        cave->cells[i] = is_rock(cave, i % side, i / side);
    }
}

static void add_walls(scene *cave, bool upright) {
    for (int32_t line = 1; line < cave->side; line++) {
        for (int32_t along = 0, start = 0, facing = 0; along <= cave->side; along++) {
            int32_t now = upright ? is_rock(cave, line, along) - is_rock(cave, line - 1, along)
                                  : is_rock(cave, along, line) - is_rock(cave, along, line - 1);
            if (now != facing && facing) {
                float at = (float)line, from = (float)start, to = (float)along;
                cave->walls[cave->wall_count++] =
                    upright ? (scene_wall){{at, from}, {at, to}} : (scene_wall){{from, at}, {to, at}};
            }
            start = now != facing ? along : start;
            facing = now;
        }
    }
}

static void scatter(scene *cave) {
    uint32_t side = (uint32_t)cave->side;
    uint8_t *taken = calloc(side, side);
    for (int32_t placed = 0; placed < cave->body_count;) {
        uint32_t cell = random_below(side * side), row = cell / side;
        if (!cave->cells[cell] && !taken[cell]) {
            taken[cell] = 1;
            float x = (float)(cell % side) + 0.4f + (float)random_below(200) / 1000;
            cave->bodies[placed++] = (scene_point){x, (float)row + 0.5f};
        }
    }
    free(taken);
}

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void time_steps(const scene *cave, int32_t count) {
    static int32_t steps_taken;
    double began = cpu_seconds();
    for (int32_t i = 0; i < count; i++) {
        float angle = (float)steps_taken++ / 60;
        engine_step((scene_point){20 * sinf(angle), 20 * cosf(angle)});
    }
    double seconds = cpu_seconds() - began;

    int32_t buried = 0;
    double moved = 0;
    for (int32_t i = 0; i < cave->body_count; i++) {
        scene_point at = engine_position(i);
        buried += is_rock(cave, (int32_t)at.x, (int32_t)at.y);
        moved += hypotf(at.x - cave->bodies[i].x, at.y - cave->bodies[i].y);
    }
    printf("%.1f %d %.1f\n", seconds * 1e9 / count / cave->body_count, buried, moved / cave->body_count);
    fflush(stdout);
}

int main(int argc, char **argv) {
    if (argc != 4) {
        return 2;
    }
    static scene cave;
    cave = (scene){.side = atoi(argv[3]), .body_count = atoi(argv[2]), .collide = !strcmp(argv[1], "bodies")};
    cave.cells = calloc((size_t)cave.side, (size_t)cave.side);
    cave.walls = calloc((size_t)cave.side * (size_t)cave.side, sizeof(scene_wall));
    cave.bodies = calloc((size_t)cave.body_count, sizeof(scene_point));
    dig(&cave);
    add_walls(&cave, false);
    add_walls(&cave, true);
    scatter(&cave);
    engine_start(&cave);
    for (char line[16]; fgets(line, sizeof line, stdin);) {
        time_steps(&cave, atoi(line));
    }
}
