#include "minnow/camera.h"

#include "gfx/camera.h"
#include "minnow/device.h"

static float zoom_of(mn_camera camera) {
    return camera.zoom == 0 ? 1 : camera.zoom;
}

static mn_vec2 offset_on_screen(mn_camera camera, mn_vec2 point) {
    return mn_scale(mn_rotate(mn_sub(point, camera.position), -camera.angle), zoom_of(camera));
}

mn_vec2 mn_world_to_screen(mn_camera camera, mn_vec2 point) {
    return mn_add(offset_on_screen(camera, point), mn_rect_center(mn_screen()));
}

mn_vec2 mn_screen_to_world(mn_camera camera, mn_vec2 point) {
    mn_vec2 offset = mn_scale(mn_sub(point, mn_rect_center(mn_screen())), 1 / zoom_of(camera));
    return mn_add(camera.position, mn_rotate(offset, camera.angle));
}

mn_rect mn_camera_bounds(mn_camera camera) {
    mn_rect screen = mn_screen();
    mn_vec2 axis = mn_scale(mn_direction(camera.angle), 1 / zoom_of(camera));
    axis = mn_v2(mn_abs(axis.x), mn_abs(axis.y));
    return mn_rect_around(camera.position, mn_v2(screen.width * axis.x + screen.height * axis.y,
                                                 screen.width * axis.y + screen.height * axis.x));
}

void (*mni_camera_listener)(mn_camera camera);

void mn_begin_camera(mn_camera camera) {
    mni_scope scope;
    if (!mni_scope_prepare(&scope, __func__)) {
        return;
    }
    if (mni_camera_listener && scope.material.target == 0) {
        mni_camera_listener(camera);
    }
    // A whole-numbered origin leaves the corners of neighbouring tiles exactly equal.
    mn_vec2 origin = mn_v2(mn_floor(camera.position.x), mn_floor(camera.position.y));
    mn_vec2 place =
        mn_add(offset_on_screen(camera, origin), mn_sub(mn_scale(scope.size, 0.5f), scope.origin));
    mn_vec2 axis = mn_scale(mn_direction(-camera.angle), zoom_of(camera));
    mn_mat4 transform = {
        {{axis.x, -axis.y, 0, place.x}, {axis.y, axis.x, 0, place.y}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
    mni_scope_transform(&scope, transform, origin);
    scope.sorts_alone = true;
    mni_scope_enter(&scope);
}

void mn_end_camera(void) {
    mni_scope_leave(__func__);
}
