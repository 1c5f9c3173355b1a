// A 2D camera: plain data, for the state or for `draw` to work out.
//
//     mn_begin_camera(g->camera);
//     mn_draw(IMAGE_FISH, g->fish);
//     mn_end_camera();
#pragma once

#include "maths.h"

MN_BEGIN_DECLS

typedef struct mn_camera {
    mn_vec2 position; ///< The point of the world at the centre of the screen.
    float zoom;       ///< 2 shows things twice as large. 0 counts as 1, so a zeroed camera works.
    float angle;      ///< Radians. The camera turns clockwise, so the world seems to turn the other way.
} mn_camera;

/// Draws in world units until mn_end_camera. Layers sort within the pair; what follows it lies on top.
void mn_begin_camera(mn_camera camera);
void mn_end_camera(void);

/// The point of the world under a point of the screen, such as the pointer. Allowed in `update`.
mn_vec2 mn_screen_to_world(mn_camera camera, mn_vec2 point);
/// Where a point of the world is on the screen. Allowed in `update`.
mn_vec2 mn_world_to_screen(mn_camera camera, mn_vec2 point);
/// The smallest upright rectangle of the world that holds all the camera sees. Allowed in `update`.
mn_rect mn_camera_bounds(mn_camera camera);

MN_END_DECLS
