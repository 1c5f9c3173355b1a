// Says what its level holds, so that a test can see what the editor did.
#include <minnow.h>

typedef enum {
    ENEMY_DART,
    ENEMY_WASP,
    ENEMY_COUNT
} enemy;
typedef enum {
    DROP_NONE,
    DROP_SPREAD,
    DROP_SHIELD
} drop;

typedef struct {
    mn_group group;
    enemy enemy;
    drop drops;
} wave;
MN_THING(wave)

typedef struct {
    uint32_t id;
    mn_vec2 position;
    int8_t health;
    bool asleep;
    char says[8];
    mn_color glow;
    struct {
        double range;
        drop loot[2];
    } stats;
} turret;
MN_THING(turret)

typedef struct {
    float time;
} game;

static void report(mn_map map) {
    mn_each_thing (wave, each, map) {
        mn_vec2 end = mn_path_at(each.group.path, 1e9f).point;
        mn_log("wave %u: %d of %d drop %d, from %g, to %.0f %.0f", each.group.path.id, each.group.count,
               each.enemy, each.drops, each.group.start, end.x, end.y);
    }
    mn_each_thing (turret, each, map) {
        mn_log("turret %u: at %g %g, health %d, asleep %d, says '%s', glow %d, range %g, loot %d", each.id,
               each.position.x, each.position.y, each.health, each.asleep, each.says, each.glow.g,
               each.stats.range, each.stats.loot[1]);
    }
    mn_grid grid = mn_map_grid(map);
    mn_size size = mn_map_about(map).size;
    int32_t filled = 0;
    for (int32_t i = 0; i < size.width * size.height; i++) {
        filled += mn_grid_get(&grid, mn_cell_xy(i % size.width, i / size.width)) != 0;
    }
    mn_log("filled %d", filled);
}

static void update(game *g, const mn_input *in) {
    g->time += MN_DT;
    if (mn_pressed(in, MN_KEY_R)) {
        report(mn_map_at(0));
    }
}

static void draw(const game *g) {
    mn_clear(mn_rgb(16, 20, 32));
    mn_draw_map(mn_map_at(0));
    mn_each_thing (wave, each, mn_map_at(0)) {
        for (int32_t i = 0; i < mn_group_started(each.group, g->time); i++) {
            mn_circle(mn_group_member(each.group, i, g->time).position, 6, MN_WHITE);
        }
    }
}

MN_GAME(game, .title = "Edited", .size = {640, 360}, .update = update, .draw = draw)
