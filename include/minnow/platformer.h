// Running and jumping that feel right: coyote time, a jump buffer, variable height, slopes and platforms.
//
//     mn_run_and_jump(&g->legs, &g->hero, in->move.x, mn_held(in, MN_BUTTON_A), .jump_height = 56);
//     mn_move_body(&g->hero, &g->grid, mn_v2(0, 900));
#pragma once

#include "body.h"

MN_BEGIN_DECLS

/// What the controller remembers. Start it zeroed.
typedef struct mn_platformer {
    bool facing_left;
    bool jumped; ///< It left the ground in this tick: play the sound.
    bool landed; ///< It came down in the last step.
    bool rising; ///< It is on the way up from a jump.
    bool airborne, jump_held;
    uint8_t coyote_ticks, buffer_ticks, drop_ticks;
    float carried; // The sideways speed of what it last stood on.
} mn_platformer;

typedef struct mn_platformer_args {
    float move;                             ///< -1 is left and 1 is right, as seen with gravity down.
    bool jump;                              ///< Whether the button is held.
    bool drop MN_DEFAULT(false);            ///< Falls through one-way platforms.
    float speed MN_DEFAULT(120);            ///< Units a second.
    float jump_height MN_DEFAULT(56);       ///< Units, with the button held to the top.
    float ground_seconds MN_DEFAULT(0.1f);  ///< To reach full speed, or to stop.
    float air_seconds MN_DEFAULT(0.2f);     ///< The same, in the air.
    float coyote_seconds MN_DEFAULT(0.1f);  ///< A jump still works this long after leaving a ledge.
    float buffer_seconds MN_DEFAULT(0.12f); ///< A jump pressed this long before landing still happens.
    float release_gravity MN_DEFAULT(3);    ///< Scales gravity on the way up, once the button is let go.
    float fall_gravity MN_DEFAULT(1.4f);    ///< Scales gravity on the way down.
    float fastest_fall MN_DEFAULT(420);     ///< Units a second.
} mn_platformer_args;
#define mn_platformer_args_defaults                                                                          \
    .speed = 120, .jump_height = 56, .ground_seconds = 0.1f, .air_seconds = 0.2f, .coyote_seconds = 0.1f,    \
    .buffer_seconds = 0.12f, .release_gravity = 3, .fall_gravity = 1.4f, .fastest_fall = 420

/// Steers a body, before each mn_move_body or mn_physics_step: `mn_run_and_jump(legs, body, move, jump)`. It
/// sets the body's velocity, friction, gravity_scale, cling and dropping. The defaults suit 16-unit cells.
#define mn_run_and_jump(legs, body, ...)                                                                     \
    mn_run_and_jump_with(legs, body, MN_ARGS2(mn_platformer_args, move, jump, __VA_ARGS__))
void mn_run_and_jump_with(mn_platformer *legs, mn_body *body, mn_platformer_args args);

MN_END_DECLS
