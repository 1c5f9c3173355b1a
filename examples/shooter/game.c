// A scrolling shooter for one finger. Shoot down a whole wave, and its last ship drops a power-up.
// The waves, with their paths, times and drops, are in assets/level.tmx: press F3 to edit them as you play.
#include "assets.h"

#include <minnow.h>

#define WIDTH 360
#define HEIGHT 640
#define ART (1.0f / 3) // The pictures have three pixels a unit.
#define DOWN (MN_PI / 2)
#define GOLD mn_hex(0xFFC83A)
#define ICE mn_hex(0x6FDCFF)
#define PINK mn_hex(0xFF3D8B)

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

#define launch(pool, from, angle, speed, power)                                                              \
    (*mn_pool_add(pool) = (mover){from, mn_scale(mn_direction(angle), speed), power})

// False once it has left the screen.
static bool move(mover *m) {
    m->position = mn_add(m->position, mn_scale(m->velocity, MN_DT));
    return mn_rect_contains(mn_rect_grow(mn_screen(), 20), m->position);
}

static float health_left(const enemy *e) {
    return 1 - (float)e->damage / (float)enemy_types[e->type].health;
}

static void open_screen(game *g, screen shown) {
    *g = (game){.screen = shown, .scroll = g->scroll, .ship = {180, 480}, .lives = 3, .guns = 2};
    mn_snap(*g);
    mn_play_music(SOUND_THEME, .volume = 0.6f, .fade = 0.5f);
}

static void start(game *g, const mn_input *in) {
    (void)in;
    mn_set_touch_controls(false); // A drag anywhere steers, so the finger never hides the ship.
    open_screen(g, SCREEN_TITLE);
}

static void finish(game *g, screen shown) {
    g->screen = shown;
    g->age = 0;
    g->score += 5000 * g->lives;
    mn_stop_music(1);
    mn_play(shown == SCREEN_WON ? SOUND_WIN : SOUND_LOSE, .delay = 0.7f);
}

static void fly_ship(game *g, const mn_input *in) {
    mn_vec2 step = mn_add(mn_scale(in->move, 280 * MN_DT), mn_scale(in->drag, 1.25f));
    g->ship = mn_rect_clamp(mn_rect_grow(in->screen, -16), mn_add(g->ship, step));
    g->bank = mn_lerp(g->bank, mn_clamp(step.x / 8, -0.7f, 0.7f), 0.2f);
    if (g->ticks % 8 == 0) {
        mn_play(SOUND_SHOT, .volume = 0.2f, .pitch = mn_random(&g->rng, 0.95f, 1.05f));
        for (int32_t i = 0; i < g->guns; i++) {
            float side = (float)(2 * i + 1 - g->guns), spread = side * mn_abs(side) / 90;
            launch(&g->shots, mn_add(g->ship, mn_v2(side * 5, -12)), spread - DOWN, 720, DROP_GUNS);
        }
    }
    if (g->seekers && g->ticks % (24 / g->seekers) == 0) { // Left and right by turns.
        launch(&g->shots, g->ship, g->ticks * g->seekers % 48 ? -0.5f : 0.5f - MN_PI, 420, DROP_SEEKERS);
    }
}

static void hurt_ship(game *g, mn_vec2 by, float radius) {
    if (g->screen != SCREEN_PLAY || mn_timer_running(g->grace) || mn_distance(by, g->ship) > radius) {
        return;
    }
    g->lives -= !g->shield;
    g->grace = mn_timer_for(2);
    mn_send_cue(g->shield ? CUE_PICKUP : CUE_BLAST, g->ship, 40);
    mn_play(g->shield ? SOUND_HURT : SOUND_BURST, .volume = 1.2f, .pitch = 0.7f);
    mn_rumble(0, 0.8f, 0.25f);
    g->shield = false;
    if (g->lives == 0) {
        finish(g, SCREEN_LOST);
    }
}

// Sends out the enemies that have fallen due since `before`. True while there are more to come.
static bool send_waves(game *g, float before) {
    bool more = false;
    mn_each_thing (wave, w, MAP_LEVEL) {
        for (int32_t i = mn_group_started(w.group, before); i < mn_group_started(w.group, g->time); i++) {
            *mn_pool_add(&g->enemies) = (enemy){.wave_id = w.group.path.id, .index = i};
            if (i == 0) {
                g->downed[w.group.path.id % MN_COUNT(g->downed)] = 0;
            }
            if (w.enemy == ENEMY_QUEEN) {
                mn_play(SOUND_SIREN);
                mn_play_music(SOUND_BOSS, .volume = 0.7f, .fade = 3);
            }
        }
        more |= mn_group_started(w.group, g->time) < w.group.count;
    }
    return more;
}

static void volley(game *g, mn_vec2 from, int32_t count, float angle, float gap, float speed) {
    for (int32_t i = 0; i < count; i++) {
        launch(&g->bullets, from, angle + gap * (float)(2 * i + 1 - count) / 2, speed, DROP_NONE);
    }
}

static void attack(game *g, const enemy *e) {
    int32_t t = e->ticks + 23 * e->index;
    float aim = mn_angle(mn_sub(g->ship, e->position)), turn = (float)t / 60, left = health_left(e);
    if (e->type == ENEMY_WASP && t % 70 == 0 && e->position.y < g->ship.y - 90) {
        volley(g, e->position, 1, aim, 0, 180);
    } else if (e->type == ENEMY_BEETLE && t % 90 < 20 && t % 10 == 0) {
        volley(g, e->position, 12, turn, MN_TAU / 12, 110);
    } else if (e->type == ENEMY_QUEEN && t > 210) { // Fans, then a spiral, then both.
        if ((left > 0.7f || left < 0.35f) && t % 100 < 24 && t % 8 == 0) {
            volley(g, mn_add(e->position, mn_v2(t % 200 < 100 ? -84 : 84, -4)), 5, aim, 0.36f, 190);
        }
        if (left <= 0.7f && t % (left < 0.35f ? 12 : 7) == 0) {
            volley(g, e->position, 5, turn * 1.3f, MN_TAU / 5, 125);
        } else if (left > 0.7f && t % 100 == 60) {
            volley(g, e->position, 24, turn, MN_TAU / 24, 100);
        }
    }
}

static void destroy(game *g, const enemy *e, wave w) {
    float radius = enemy_types[e->type].radius;
    g->score += 100 * enemy_types[e->type].gems;
    mn_send_cue(CUE_BLAST, e->position, e->type == ENEMY_QUEEN ? 130 : radius);
    mn_play(SOUND_BURST, .volume = radius / 45, .pan = e->position.x / WIDTH - 0.5f, .pitch = 20 / radius);
    for (int32_t i = 0; i < enemy_types[e->type].gems; i++) {
        float angle = mn_random(&g->rng, 0, MN_TAU);
        launch(&g->pickups, e->position, angle, mn_random(&g->rng, 1, 6) * radius, DROP_NONE);
    }
    if (++g->downed[e->wave_id % MN_COUNT(g->downed)] == w.group.count && w.drops) {
        launch(&g->pickups, mn_rect_clamp(mn_rect_grow(mn_screen(), -24), e->position), DOWN, 0, w.drops);
        mn_log("dropped %s", drop_names[w.drops]);
    }
}

static void move_enemies(game *g) {
    mn_each (e, &g->enemies) {
        wave w;
        bool exists = mn_read_thing(wave, &w, MAP_LEVEL, e->wave_id); // Read afresh, so edits show at once.
        mn_member member = exists ? mn_group_member(w.group, e->index, g->time) : (mn_member){0};
        e->type = w.enemy;
        e->position = member.position;
        e->angle = e->type == ENEMY_DART ? member.angle - DOWN : -0.15f * mn_cos(member.angle);
        e->flash *= 0.8f;
        e->ticks++;
        if (e->type == ENEMY_QUEEN) { // Her path is a loop, which she comes down on to.
            e->position.y -= 400 * (1 - mn_eased(MN_EASE_IN_OUT_SINE, (float)e->ticks / 240));
        }
        if (!member.started || member.finished) {
            mn_pool_remove(&g->enemies, e);
        } else if (health_left(e) <= 0) {
            destroy(g, e, w);
            mn_pool_remove(&g->enemies, e);
        } else if (mn_rect_contains(mn_screen(), e->position)) {
            attack(g, e);
            hurt_ship(g, e->position, enemy_types[e->type].radius);
        }
    }
}

static void move_shot(game *g, mover *shot) {
    mn_vec2 nearest = mn_scale(shot->velocity, 100);
    bool spent = !move(shot);
    mn_each (e, &g->enemies) {
        mn_vec2 way = mn_sub(e->position, shot->position);
        if (spent || !mn_rect_contains(mn_rect_grow(mn_screen(), -24), e->position)) {
            continue;
        }
        nearest = mn_length(way) < mn_length(nearest) ? way : nearest;
        way.x *= e->type == ENEMY_QUEEN ? 0.6f : 1; // She is wide.
        if (mn_length(way) < enemy_types[e->type].radius + 3) {
            e->damage++;
            e->flash = 7 / enemy_types[e->type].radius;
            spent = true;
            mn_send_cue(CUE_SPARK, shot->position, 0);
            mn_play(SOUND_TICK, .volume = 0.15f);
        }
    }
    if (shot->power == DROP_SEEKERS) {
        shot->velocity = mn_move_towards(shot->velocity, mn_scale(mn_normalize(nearest), 520), 45);
    }
    if (spent) {
        mn_pool_remove(&g->shots, shot);
    }
}

static void move_pickup(game *g, mover *p) {
    mn_vec2 way = mn_sub(g->ship, p->position);
    bool pulled = g->lives && (mn_length(way) < 90 || (g->screen == SCREEN_WON && g->age > 1));
    p->velocity = mn_lerp_vec2(p->velocity, pulled ? mn_scale(mn_normalize(way), 520) : mn_v2(0, 110),
                               pulled ? 0.12f : 0.04f);
    bool taken = pulled && mn_length(way) < 22;
    if (taken) {
        g->guns += p->power == DROP_GUNS && g->guns < 5;
        g->seekers += p->power == DROP_SEEKERS && g->seekers < 2;
        g->shield |= p->power == DROP_SHIELD;
        g->score += p->power ? 1000 : 50;
        mn_send_cue(p->power ? CUE_PICKUP : CUE_SPARK, p->position, 0);
        mn_play(p->power ? SOUND_POWER : SOUND_GEM, .volume = p->power ? 1 : 0.3f);
    }
    if (taken || !move(p)) {
        mn_pool_remove(&g->pickups, p);
    }
}

static void update(game *g, const mn_input *in) {
    if (mn_posted(in, COMMAND_PLAY)) {
        open_screen(g, SCREEN_PLAY);
    }
    if (!in->focused) {
        return;
    }
    float before = g->time;
    g->time += g->screen == SCREEN_TITLE ? 0 : MN_DT;
    g->ticks++;
    g->age += MN_DT;
    g->scroll += g->screen == SCREEN_WON ? 2 + 3 * mn_min(g->age, 4) : 2;
    mn_timer_step(&g->grace);
    if (g->screen == SCREEN_PLAY) {
        fly_ship(g, in);
    } else {
        g->bank = mn_lerp(g->bank, 0.3f * mn_cos(g->age), 0.1f);
        g->ship = mn_lerp_vec2(g->ship, mn_v2(180 + 40 * mn_sin(g->age), 450), 0.02f);
    }
    if (g->screen == SCREEN_PLAY && !send_waves(g, before) && !mn_pool_count(&g->enemies)) {
        finish(g, SCREEN_WON);
    }
    move_enemies(g);
    mn_each (shot, &g->shots) {
        move_shot(g, shot);
    }
    mn_each (pickup, &g->pickups) {
        move_pickup(g, pickup);
    }
    mn_each (bullet, &g->bullets) {
        hurt_ship(g, bullet->position, 8);
        if (!move(bullet) || g->screen == SCREEN_WON) {
            mn_pool_remove(&g->bullets, bullet);
        }
    }
    mn_saved()->best_score = g->score > mn_saved()->best_score ? g->score : mn_saved()->best_score;
}

static void glow(mn_image image, mn_vec2 at, float scale, mn_color color) {
    mn_draw(image, at, .scale = scale, .tint = color, .additive = true);
}

// Each layer is faster than the one behind. The hive's walls close in as the level goes on.
static void draw_space(const game *g) {
    float scroll = mn_smooth(g->scroll), warp = g->screen == SCREEN_WON ? mn_min(g->age, 4) : 0;
    float wall = mn_clamp(g->time * 6 - 230, -90, -6) - 40 * warp;
    mn_repeat(IMAGE_NEBULA, mn_rect_grow(mn_screen(), 40), .offset = {0, scroll * 0.1f}, .scale = 1.8f);
    mn_rng rng = mn_rng_seeded(3);
    for (int32_t i = 0; i < 100; i++) {
        mn_vec2 at = mn_random_point(&rng, mn_screen());
        at.y = mn_wrap(at.y + scroll * (0.12f + (float)i / 200), 0, HEIGHT);
        mn_draw(IMAGE_GLOW, at, .scale = 0.04f + (float)i / 1600, .stretch = {1, 1 + 8 * warp});
    }
    mn_draw(IMAGE_PLANET, mn_v2(320, mn_wrap(420 + scroll * 0.16f, -200, 2000)), .scale = 0.8f);
    for (int32_t i = 0; i < 10; i++) {
        float x = mn_random(&rng, 0, WIDTH), near = 0.2f + (float)i / 30;
        mn_draw(IMAGE_ROCK, mn_v2(x, mn_wrap(x * 40 + scroll * 1.5f * near, -80, 1500)), .scale = near,
                .angle = x + scroll * (x - 180) / 40000);
    }
    for (int32_t i = 0; i < 10; i++) {
        mn_draw(IMAGE_WALL, mn_v2(i % 2 ? WIDTH - wall : wall, mn_wrap(scroll + (float)i * 99, -150, 840)),
                .scale = 0.5f);
    }
}

static void draw(const game *g) {
    float flicker = 1 + 0.1f * mn_sin(mn_time() * 40);
    mn_vec2 ship = mn_smooth(g->ship);
    mn_begin_camera(mn_shaken((mn_camera){.position = mn_rect_center(mn_screen())}, mn_local_data()->shake));
    draw_space(g);
    mn_each (e, &g->enemies) {
        mn_image image = mn_image_named(enemy_types[e->type].name);
        mn_vec2 at = mn_smooth(e->position);
        glow(IMAGE_GLOW, at, enemy_types[e->type].radius / 13, mn_hex(0x902830));
        mn_draw(image, at, .scale = ART, .angle = e->angle);
        mn_draw(image, at, .scale = ART, .angle = e->angle, .opacity = e->flash, .additive = true);
        glow(IMAGE_FLARE, at, e->type >= ENEMY_BEETLE ? flicker * enemy_types[e->type].radius / 40 : 0, PINK);
    }
    mn_each (p, &g->pickups) {
        glow(IMAGE_FLARE, mn_smooth(p->position), flicker * (p->power ? 0.9f : 0.18f), p->power ? ICE : GOLD);
        mn_draw(mn_image_named(drop_names[p->power]), mn_smooth(p->position), .scale = ART);
    }
    mn_each (shot, &g->shots) {
        mn_draw(shot->power == DROP_SEEKERS ? IMAGE_SEEKER : IMAGE_BOLT, mn_smooth(shot->position),
                .scale = ART, .angle = mn_angle(shot->velocity) + DOWN, .additive = true);
    }
    if (g->lives) {
        glow(IMAGE_FLARE, mn_add(ship, mn_v2(0, 23)), 0.45f * flicker, ICE);
        mn_draw(IMAGE_SHIP, ship, .scale = ART, .turn = {0, mn_smooth(g->bank), 0},
                .opacity = g->grace.ticks_left % 20 < 10 ? 1 : 0.35f);
        glow(IMAGE_RING, ship, g->shield ? 0.5f + 0.05f * flicker : 0, ICE);
    }
    mn_draw_particles(&mn_local_data()->sparks);
    mn_each (bullet, &g->bullets) {
        mn_draw(IMAGE_BULLET, mn_smooth(bullet->position), .scale = ART);
    }
    mn_end_camera();
}

#define emit(picture, at, ...) mn_emit(&local->sparks, at, .image = picture, .additive = true, __VA_ARGS__)

static void show_cues(const game *g, mn_local *local) {
    for (mn_cue cue; mn_next_cue(&cue);) {
        float size = cue.value, life = 0.3f + size / 70;
        if (cue.kind == CUE_BLAST) {
            emit(IMAGE_FIRE, cue.position, .count = 8 + (int32_t)size / 3, .radius = size * 0.7f,
                 .speed = {size, 5 * size}, .size = {30, 34 + size}, .growth = 1.7f, .spin = {-2, 2},
                 .life = {life / 2, life}, .drag = 3, .color = mn_hex(0xFF7828),
                 .end_color = {200, 20, 40, 0});
            emit(IMAGE_GLOW, cue.position, .count = (int32_t)size, .speed = {80, 220 + 3 * size},
                 .size = {7, 14}, .life = {life, 1.5f * life}, .drag = 3, .color = mn_hex(0xFFE8A0));
            mn_add_shake(&local->shake, size / 8 - 1);
        }
        float width = cue.kind == CUE_SPARK ? 60 : mn_max(12 * size, 200);
        mn_color color = cue.kind == CUE_BLAST ? mn_hex(0xFFD8A0) : ICE;
        emit(IMAGE_FLARE, cue.position, .count = 1, .speed = {0}, .size = {width}, .life = {life / 2},
             .color = color);
        emit(IMAGE_RING, cue.position, .count = cue.kind != CUE_SPARK, .speed = {0}, .size = {width / 12},
             .growth = 6, .life = {life * 0.7f}, .color = color);
    }
    for (int32_t side = -1; side <= 1 && g->lives; side += 2) { // The engines.
        emit(IMAGE_GLOW, mn_add(mn_smooth(g->ship), mn_v2(6 * (float)side, 24)), .rate = 150,
             .direction = DOWN, .fan = 0.15f, .speed = {120, 220}, .life = {0.2f}, .size = {15},
             .growth = 0.3f, .color = ICE);
    }
    mn_update_particles(&local->sparks);
    mn_update_shake(&local->shake);
}

#define label(y, text, ...)                                                                                  \
    mn_text(mn_v2(WIDTH / 2.0f, y), text, .align = MN_ALIGN_CENTER, .anchor = MN_ANCHOR_MIDDLE,              \
            .outline = 2, .outline_color = mn_hex(0x0A0C24), __VA_ARGS__)

static void ui(const game *g, mn_local *local, const mn_input *in) {
    show_cues(g, local);
    bool again = false;
    float top = in->safe_area.y + 24, pulse = 0.85f + 0.15f * mn_sin(mn_time() * 6);
    if (g->screen == SCREEN_PLAY) {
        label(top, mn_format("%06d", g->score), .size = 20, .letter_spacing = 1);
        for (int32_t i = 0; i < g->lives; i++) {
            mn_draw(IMAGE_SHIP, mn_v2(22 + 29 * (float)i, top), .scale = ART / 2);
        }
        label(570, "Shoot a whole wave for a power-up", .color = ICE, .opacity = mn_clamp(6 - g->time, 0, 1));
        mn_each (e, &g->enemies) {
            if (e->type == ENEMY_QUEEN) {
                label(320, "THE QUEEN", .size = 40, .color = PINK, .opacity = e->ticks < 180 ? pulse : 0);
                mn_rectangle(mn_rect_at(30, top + 28, 300, 6), mn_hex(0x301028), .radius = 3);
                mn_rectangle(mn_rect_at(30, top + 28, 300 * mn_max(health_left(e), 0), 6), PINK, .radius = 3);
            }
        }
    } else if (g->screen == SCREEN_TITLE || g->age > 1.5f) {
        glow(IMAGE_FLARE, mn_v2(180, 172), 2 + pulse, g->screen == SCREEN_LOST ? PINK : ICE);
        mn_draw(IMAGE_LOGO, mn_v2(180, 160), .scale = 0.5f);
        if (g->screen != SCREEN_TITLE) {
            label(280, g->screen == SCREEN_WON ? "The hive is broken!" : "Shot down", .size = 26);
            label(326, mn_format("%d", g->score), .size = 48, .color = GOLD);
        }
        label(top, mn_format("Best %06d", mn_saved()->best_score), .color = ICE);
        const char *press = in->has_touch ? "Tap" : in->has_gamepad ? "Press A" : "Press Space";
        label(550, mn_format("%s to fly", press), .size = 24, .opacity = pulse);
        label(584, "Steer by dragging, or with keys or a stick", .size = 14, .color = ICE);
        again = mn_pressed(in, MN_BUTTON_A) || (in->pointer.pressed && !mn_ui_covers(in->pointer.start));
    }
    int32_t choice = mn_ui_pause("Paused", {"Restart"}, {"Up", "Down", "Left", "Right"});
    if (choice == 0 || (again && in->focused)) {
        mn_post(COMMAND_PLAY, 0);
    }
}

MN_GAME(game, .title = "Hivebreaker", .size = {WIDTH, HEIGHT}, .start = start, .update = update, .draw = draw,
        .ui = ui)
