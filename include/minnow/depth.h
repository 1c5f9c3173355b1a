// The third dimension. x is right, y is down and z is into the screen; flat things lie at z = 0.
#pragma once

#include "maths.h"

MN_BEGIN_DECLS

typedef struct mn_vec3 {
    float x, y, z;
} mn_vec3;

/// A vector in space.
static inline mn_vec3 mn_v3(float x, float y, float z) {
    return MN_LITERAL(mn_vec3){x, y, z};
}

// A turn is an axis whose length is the angle in radians: {.y = a} swings like a door, {.x = a} tips like
// a lid, and {.z = a} is the same as an angle.

typedef struct mn_turn_args {
    mn_vec2 pivot;
    mn_vec3 turn;
    float depth MN_DEFAULT(0);
} mn_turn_args;
#define mn_turn_args_defaults .depth = 0

/// Turns all that is drawn until mn_end_turn, as `.turn` does one thing: `mn_begin_turn(pivot, turn)`.
#define mn_begin_turn(...) mn_begin_turn_with(MN_ARGS2(mn_turn_args, pivot, turn, __VA_ARGS__))
void mn_begin_turn_with(mn_turn_args args);
void mn_end_turn(void);
/// Where a point of something turned about `pivot` appears.
mn_vec2 mn_turn_point(mn_vec2 point, mn_vec2 pivot, mn_vec3 turn);
/// The point of something turned about `pivot` that lies under a pointer; very far away when none does.
mn_vec2 mn_unturn_point(mn_vec2 pointer, mn_vec2 pivot, mn_vec3 turn);

MN_END_DECLS
