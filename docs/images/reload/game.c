// The game in reload.gif. It shows three lines of its own source, which make.py edits.
#include <minnow.h>

#include <string.h>

#define JUMP 250
#define GRAVITY 700
#define COAT 0xFF7A59

#define TEXT_OF(value) #value
#define TEXT(value) TEXT_OF(value)

enum {
    GROUND = 170,
    GAP_LEFT = 190,
    GAP_RIGHT = 370,
    CODE_TOP = 232,
    TRAIL = 60,
};

typedef struct {
    mn_vec2 position, velocity;
    mn_vec2 trail[TRAIL];
    int32_t trail_count;
    float squash;
} game;

struct mn_local {
    char shown[3][16];
    float glow[3];
};

static void start(game *g, const mn_input *in) {
    (void)in;
    g->position = mn_v2(60, GROUND);
}

static void update(game *g, const mn_input *in) {
    bool over_gap = g->position.x > GAP_LEFT + 8 && g->position.x < GAP_RIGHT - 8;
    bool standing = g->position.y == GROUND && !over_gap;
    g->velocity.x = 190 * in->move.x;
    g->velocity.y =
        standing ? (mn_pressed(in, MN_BUTTON_A) ? (float)-JUMP : 0) : g->velocity.y + GRAVITY * MN_DT;
    mn_vec2 next = mn_add(g->position, mn_scale(g->velocity, MN_DT));
    if (g->position.y > GROUND) {
        next.x = mn_min(next.x, GAP_RIGHT - 14);
    } else if (next.y > GROUND && !over_gap) {
        next.y = GROUND;
        g->squash = 0.35f;
    }
    g->position = next;
    g->squash *= 0.86f;
    if (!standing && mn_tick() % 3 == 0 && g->trail_count < TRAIL) {
        g->trail[g->trail_count++] = mn_v2(next.x, next.y - 14);
    }
    if (mn_tick() % 150 == 20) {
        mn_log("tick %u", mn_tick());
    }
}

static void draw_land(void) {
    mn_clear(mn_hex(0xBFE6F2));
    mn_circle(mn_v2(520, 52), 26, mn_hex(0xFFF3C9));
    for (int32_t i = 0; i < 5; i++) {
        mn_ellipse(mn_v2(150.0f * (float)i, 230), mn_v2(130, i % 2 ? 120 : 95), mn_hex(0xA3D3E3));
    }
    const mn_rect cliffs[] = {{-20, GROUND, GAP_LEFT + 20, 90}, {GAP_RIGHT, GROUND, 260, 90}};
    for (int32_t i = 0; i < MN_COUNT(cliffs); i++) {
        mn_rectangle(cliffs[i], mn_hex(0x6B5B73), .radius = 8);
        mn_rectangle(mn_rect_at(cliffs[i].x - 3, GROUND, cliffs[i].width + 6, 14), mn_hex(0x5FBF77),
                     .radius = 7);
    }
    const mn_vec2 flag[] = {{540, GROUND - 52}, {568, GROUND - 42}, {540, GROUND - 32}};
    mn_polygon(flag, 3, mn_hex(0xFFC24B));
    mn_line(mn_v2(540, GROUND), flag[0], 3, mn_hex(0x44405A), .cap = MN_CAP_ROUND);
}

static void draw(const game *g) {
    draw_land();
    for (int32_t i = 0; i < g->trail_count; i++) {
        mn_circle(g->trail[i], 2.5f, MN_WHITE);
    }
    mn_vec2 size = mn_v2(28 * (1 + g->squash), 28 * (1 - g->squash));
    mn_vec2 middle = mn_v2(g->position.x, g->position.y - size.y / 2);
    mn_rectangle(mn_rect_around(middle, size), mn_hex(COAT), .radius = 10);
    for (int32_t eye = 0; eye < 2; eye++) {
        mn_vec2 at = mn_add(middle, mn_v2(9.0f * (float)eye - 1, -3));
        mn_circle(at, 4, MN_WHITE);
        mn_circle(mn_add(at, mn_v2(1.2f, 0)), 2, mn_hex(0x1B2130));
    }
    mn_rectangle(mn_rect_at(0, GROUND + 42, 600, 20), mn_hex(0x4AA3D8));
}

static void ui(const game *g, mn_local *local, const mn_input *in) {
    (void)g, (void)in;
    static const char *const lines[3][2] = {
        {"JUMP", TEXT(JUMP)}, {"GRAVITY", TEXT(GRAVITY)}, {"COAT", TEXT(COAT)}};
    mn_rectangle(mn_rect_at(0, CODE_TOP, 600, 100), mn_hex(0x1B2130));
    mn_text(mn_v2(584, CODE_TOP + 12), "game.c", .color = mn_hex(0x7F8AA6), .align = MN_ALIGN_RIGHT);
    for (int32_t i = 0; i < 3; i++) {
        float y = CODE_TOP + 12 + 24 * (float)i;
        bool changed = local->shown[i][0] && strcmp(local->shown[i], lines[i][1]) != 0;
        local->glow[i] = changed ? 2 : mn_approach(local->glow[i], 0, mn_frame_time());
        memcpy(local->shown[i], lines[i][1], strlen(lines[i][1]) + 1);
        if (local->glow[i] > 0) {
            mn_rectangle(mn_rect_at(8, y - 1, 340, 24), mn_hex(0x35507A), .radius = 5);
            mn_text(mn_v2(338, y), "saved", .color = mn_hex(0x8BE39F), .align = MN_ALIGN_RIGHT);
        }
        mn_text(mn_v2(18, y), "#define", .color = mn_hex(0xD59BF6));
        mn_text(mn_v2(88, y), lines[i][0]);
        mn_text(mn_v2(176, y), lines[i][1], .color = mn_hex(0xFFC24B));
    }
}

MN_GAME(game, .title = "Jump", .size = {600, 326}, .start = start, .update = update, .draw = draw, .ui = ui)
