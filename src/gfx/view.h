// Views: how the units being drawn in reach the target's pixels. mn_stream.view is the current one.
#pragma once

#include "gfx/stream.h"

/// The smallest upright rectangle, in the current units, that holds all that can show. For culling.
mn_rect mni_view_bounds(void);
/// How many of the target's pixels a unit covers near `point`.
float mni_view_scale(mn_vec2 point);
/// Where a point lands, in the target's pixels.
mn_vec2 mni_view_to_pixels(mn_vec2 point);
/// Whether the view only moves and scales evenly, so that things can be lined up with pixels.
bool mni_view_is_upright(void);

static inline bool mni_is_turned(mn_vec3 turn) {
    return turn.x != 0 || turn.y != 0 || turn.z != 0;
}

/// A view for `.turn` and `.depth`: the current one itself when both are zero. Lasts for the frame.
uint32_t mni_view_turned(mn_vec2 pivot, mn_vec3 turn, float depth);
/// A copy of a view that also carries four numbers, which its records' GLSL reads as `extra`.
uint32_t mni_view_with_extra(uint32_t view, mni_side extra);

/// The smallest upright rectangle round one or more points.
mn_rect mni_bounds_of(const mn_vec2 *points, size_t count);
