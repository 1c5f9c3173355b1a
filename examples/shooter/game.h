// What the rules in game.c and the pictures in show.c share.
#pragma once

#include "assets.h"

#include <minnow.h>

#define WIDTH 360
#define HEIGHT 640
#define DOWN (MN_PI / 2)

// clang-format off
typedef enum { ENEMY_DART, ENEMY_WASP, ENEMY_BEETLE, ENEMY_QUEEN, ENEMY_COUNT } enemy_type;
typedef enum { DROP_NONE, DROP_GUNS, DROP_SEEKERS, DROP_SHIELD } power_up;
typedef enum { SCREEN_TITLE, SCREEN_PLAY, SCREEN_LOST, SCREEN_WON } screen;
enum { CUE_SPARK, CUE_BLAST, CUE_PICKUP };
enum { COMMAND_PLAY = 1 };

static const struct { const char *name; int32_t health, gems; float radius; } enemy_types[] = {
    [ENEMY_DART] = {"dart", 2, 1, 14},        [ENEMY_WASP] = {"wasp", 9, 2, 19},
    [ENEMY_BEETLE] = {"beetle", 70, 10, 30},  [ENEMY_QUEEN] = {"queen", 1100, 60, 56}};
static const char *const drop_names[] = {"gem", "guns", "seekers", "shield"};
// clang-format on

// This is all that the editor needs to offer waves, with a list for each enum.
typedef struct {
    mn_group group;
    enemy_type enemy;
    power_up drops;
} wave;
MN_THING(wave)

typedef struct {
    uint32_t wave_id;
    int32_t index, damage, ticks;
    enemy_type type;
    mn_vec2 position;
    float angle, flash;
} enemy;

typedef struct {
    mn_vec2 position, velocity;
    power_up power; // What a pickup gives (none is a gem), or what fired a shot.
} mover;

typedef struct {
    screen screen;
    float time, age, scroll; // Seconds of the level, seconds on this screen, and units flown.
    mn_vec2 ship;
    float bank;
    int32_t ticks, score, lives, guns, seekers;
    bool shield;
    mn_timer grace;      // The ship cannot be hurt again until this runs out.
    int32_t downed[256]; // Of each wave, by its id.
    MN_POOL(enemy, 128) enemies;
    MN_POOL(mover, 256) shots, bullets, pickups;
    mn_rng rng;
} game;

struct mn_save {
    int32_t best_score;
};

struct mn_local {
    MN_PARTICLES(1500) sparks;
    mn_shake shake;
};

static inline float health_left(const enemy *e) {
    return 1 - (float)e->damage / (float)enemy_types[e->type].health;
}

void draw(const game *g);
void ui(const game *g, mn_local *local, const mn_input *in);
