// Canvases, for the effects that are built on them.
#pragma once

#include "gfx/scope.h"

/// Takes the frame's next canvas and returns its number, or reports that there is none and returns 0.
uint8_t mni_canvas_take(mn_size pixels);
/// Makes `area` of a canvas's pixels an image of `size` units, for the rest of the frame.
mn_image mni_canvas_finish(uint8_t number, mn_rect area, mn_vec2 size);
