// Matrices, and the cameras and transforms made from them.
#include "gfx/scope.h"
#include "minnow/device.h"

static float dot(mn_vec3 a, mn_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static mn_vec3 cross(mn_vec3 a, mn_vec3 b) {
    return mn_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static mn_vec3 normalized(mn_vec3 v) {
    float length = mn_sqrt(dot(v, v));
    return length > 0 ? mn_v3(v.x / length, v.y / length, v.z / length) : v;
}

mn_mat4 mn_scaling_matrix(mn_vec3 factors) {
    return (mn_mat4){{{factors.x, 0, 0, 0}, {0, factors.y, 0, 0}, {0, 0, factors.z, 0}, {0, 0, 0, 1}}};
}

mn_mat4 mn_translation_matrix(mn_vec3 offset) {
    return (mn_mat4){{{1, 0, 0, offset.x}, {0, 1, 0, offset.y}, {0, 0, 1, offset.z}, {0, 0, 0, 1}}};
}

mn_mat4 mn_identity_matrix(void) {
    return mn_scaling_matrix(mn_v3(1, 1, 1));
}

mn_mat4 mn_multiply_matrices(mn_mat4 outer, mn_mat4 inner) {
    mn_mat4 product = {0};
    for (int i = 0; i < 64; i++) {
        product.m[i / 16][i % 4] += outer.m[i / 16][i / 4 % 4] * inner.m[i / 4 % 4][i % 4];
    }
    return product;
}

static float row_times(const float row[4], mn_vec3 point) {
    return dot(mn_v3(row[0], row[1], row[2]), point) + row[3];
}

mn_vec3 mn_transform_point(mn_mat4 matrix, mn_vec3 point) {
    float w = row_times(matrix.m[3], point);
    w = w == 0 ? 1e-20f : w;
    return mn_v3(row_times(matrix.m[0], point) / w, row_times(matrix.m[1], point) / w,
                 row_times(matrix.m[2], point) / w);
}

mn_mat4 mn_look_at(mn_vec3 eye, mn_vec3 target, mn_vec3 up) {
    mn_vec3 back = normalized(mn_v3(eye.x - target.x, eye.y - target.y, eye.z - target.z));
    mn_vec3 right = normalized(cross(up, back));
    if (dot(right, right) == 0) { // Looking straight along `up`.
        right = normalized(cross(mn_v3(up.z, up.x, -up.y), back));
    }
    up = cross(back, right);
    return (mn_mat4){{{right.x, right.y, right.z, -dot(right, eye)},
                      {up.x, up.y, up.z, -dot(up, eye)},
                      {back.x, back.y, back.z, -dot(back, eye)},
                      {0, 0, 0, 1}}};
}

mn_mat4 mn_frustum(mn_rect window, float nearest, float farthest) {
    float depth = farthest - nearest;
    return (mn_mat4){{{2 * nearest / window.width, 0, (2 * window.x + window.width) / window.width, 0},
                      {0, 2 * nearest / window.height, (2 * window.y + window.height) / window.height, 0},
                      {0, 0, -(farthest + nearest) / depth, -2 * farthest * nearest / depth},
                      {0, 0, -1, 0}}};
}

mn_mat4 mn_perspective(float field_of_view, float aspect, float nearest, float farthest) {
    mn_vec2 edge = mn_direction(field_of_view / 2);
    float height = 2 * nearest * edge.y / edge.x;
    return mn_frustum(mn_rect_around(mn_v2(0, 0), mn_v2(height * aspect, height)), nearest, farthest);
}

// From the world to a screen of this size. Painter's order stands in for depth, so z comes out as 0.
static mn_mat4 to_screen(mn_camera_3d camera, mn_vec2 size) {
    mn_vec3 up = dot(camera.up, camera.up) > 0 ? camera.up : mn_v3(0, -1, 0);
    float field = camera.field_of_view > 0 ? camera.field_of_view : MN_PI / 3;
    mn_mat4 seen = mn_multiply_matrices(mn_perspective(field, size.x / size.y, 1, 2),
                                        mn_look_at(camera.eye, camera.target, up));
    mn_mat4 fit = {{{size.x / 2, 0, 0, size.x / 2}, {0, -size.y / 2, 0, size.y / 2}, {0}, {0, 0, 0, 1}}};
    return mn_multiply_matrices(fit, seen);
}

static void transform_scope(mni_scope *scope, mn_mat4 matrix) {
    mn_mat4 from_origin = mn_translation_matrix(mn_v3(-scope->origin.x, -scope->origin.y, 0));
    mni_scope_transform(scope, mn_multiply_matrices(from_origin, matrix), mn_v2(0, 0));
}

void mn_begin_camera_3d(mn_camera_3d camera) {
    mni_scope scope;
    if (mni_scope_prepare(&scope, __func__)) {
        transform_scope(&scope, to_screen(camera, scope.size));
        scope.spatial = scope.sorts_alone = true;
        mni_scope_enter(&scope);
    }
}

void mn_end_camera_3d(void) {
    mni_scope_leave(__func__);
}

void mn_begin_transform(mn_mat4 matrix) {
    mni_scope scope;
    if (mni_scope_prepare(&scope, __func__)) {
        transform_scope(&scope, matrix);
        mni_scope_enter(&scope);
    }
}

void mn_end_transform(void) {
    mni_scope_leave(__func__);
}

static mni_scope plane_seen_by(mn_camera_3d camera, float depth) {
    mn_rect screen = mn_screen();
    mni_scope scope = MNI_PLAIN_SCOPE;
    transform_scope(&scope, to_screen(camera, mn_v2(screen.width, screen.height)));
    transform_scope(&scope, mn_translation_matrix(mn_v3(0, 0, depth)));
    return scope;
}

mn_vec2 mn_project(mn_camera_3d camera, mn_vec3 point) {
    mni_scope scope = plane_seen_by(camera, point.z);
    return mni_scope_show(&scope, mn_v2(point.x, point.y));
}

mn_vec2 mn_unproject(mn_camera_3d camera, mn_vec2 pointer, float depth) {
    mni_scope scope = plane_seen_by(camera, depth);
    return mni_scope_pick(&scope, pointer);
}
