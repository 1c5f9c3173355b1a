// Shapes that `update` can leave for the screen, to show what it is thinking. They last until the next tick,
// lie over everything, and are seen through the frame's first camera.
#pragma once

#include "maths.h"

MN_BEGIN_DECLS

/// A thin line.
void mn_debug_line(mn_vec2 from, mn_vec2 to, mn_color color);
/// The outline of a rectangle.
void mn_debug_rectangle(mn_rect rect, mn_color color);
/// The outline of a circle.
void mn_debug_circle(mn_vec2 center, float radius, mn_color color);
/// A dot of the same size at any zoom.
void mn_debug_point(mn_vec2 point, mn_color color);
/// In `draw`: shows the shapes here, through the camera of the moment, and not at the end of the frame.
void mn_draw_debug_shapes(void);

MN_END_DECLS
