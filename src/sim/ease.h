// The part of easing that is short enough to lie inside a loop over tracks.
#pragma once

#include "minnow/ease.h"

/// Out and in-out are reflections of in: start + share * in((t - start) * stretch).
typedef struct {
    float start, stretch, share;
} mni_reflection;

/// `way` is 0 for in, 1 for out and 2 for both. A table spares branches that nothing could predict.
static inline mni_reflection mni_reflection_at(uint32_t way, bool second_half) {
    static const mni_reflection reflections[3][2] = {
        {{0, 1, 1}, {0, 1, 1}}, {{1, -1, -1}, {1, -1, -1}}, {{0, 2, 0.5f}, {1, -2, -0.5f}}};
    return reflections[way][second_half];
}

/// Whether an ease is linear, quadratic or cubic.
static inline bool mni_ease_is_quick(uint32_t ease) {
    return ease - MN_EASE_IN_QUAD <= MN_EASE_IN_OUT_CUBIC - MN_EASE_IN_QUAD || ease == MN_EASE_LINEAR;
}

/// One of those, for `t` from 0 to 1. Both halves agree at 0.5.
static inline float mni_quick_ease(uint32_t ease, float t, bool second_half) {
    if (ease == MN_EASE_LINEAR) {
        return t;
    }
    bool cubic = ease >= MN_EASE_IN_CUBIC;
    mni_reflection side = mni_reflection_at(ease - (cubic ? MN_EASE_IN_CUBIC : MN_EASE_IN_QUAD), second_half);
    float x = (t - side.start) * side.stretch;
    return side.start + side.share * x * (cubic ? x * x : x);
}
