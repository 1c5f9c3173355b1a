// Easing: how a value gets from one key to the next.
#pragma once

#include "core.h"

MN_BEGIN_DECLS

/// IN starts slowly, OUT ends slowly, and IN_OUT does both. BACK and ELASTIC overshoot.
// clang-format off
typedef enum mn_ease {
    MN_EASE_LINEAR,
    MN_EASE_STEP,   ///< Holds its value until the next key.
    MN_EASE_BEZIER, ///< Follows the mn_ease_bezier that comes with it.
    MN_EASE_IN_QUAD,    MN_EASE_OUT_QUAD,    MN_EASE_IN_OUT_QUAD,
    MN_EASE_IN_CUBIC,   MN_EASE_OUT_CUBIC,   MN_EASE_IN_OUT_CUBIC,
    MN_EASE_IN_QUART,   MN_EASE_OUT_QUART,   MN_EASE_IN_OUT_QUART,
    MN_EASE_IN_QUINT,   MN_EASE_OUT_QUINT,   MN_EASE_IN_OUT_QUINT,
    MN_EASE_IN_SINE,    MN_EASE_OUT_SINE,    MN_EASE_IN_OUT_SINE,
    MN_EASE_IN_EXPO,    MN_EASE_OUT_EXPO,    MN_EASE_IN_OUT_EXPO,
    MN_EASE_IN_CIRC,    MN_EASE_OUT_CIRC,    MN_EASE_IN_OUT_CIRC,
    MN_EASE_IN_BACK,    MN_EASE_OUT_BACK,    MN_EASE_IN_OUT_BACK,
    MN_EASE_IN_ELASTIC, MN_EASE_OUT_ELASTIC, MN_EASE_IN_OUT_ELASTIC,
    MN_EASE_IN_BOUNCE,  MN_EASE_OUT_BOUNCE,  MN_EASE_IN_OUT_BOUNCE,
} mn_ease;
// clang-format on

/// The two controls of a curve from (0, 0) to (1, 1), as in CSS's cubic-bezier(). x is 0 to 1; y, -8 to 8.
typedef struct mn_ease_bezier {
    float x1, y1, x2, y2;
} mn_ease_bezier;

/// How far an ease has got at `t`, which is kept within 0 to 1. Exactly 0 and 1 at the ends.
float mn_eased(mn_ease ease, float t);
/// The same for a Bézier curve.
float mn_eased_bezier(mn_ease_bezier curve, float t);

MN_END_DECLS
