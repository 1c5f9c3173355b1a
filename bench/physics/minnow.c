// Minnow, through the calls that a game makes.
#include "scene.h"

#include <minnow.h>

static MN_PHYSICS(100000) world;
static mn_grid grid;

void engine_start(const scene *cave) {
    grid = mn_grid_from(mn_make_grid("cave", (mn_size){cave->side, cave->side}, cave->cells, 1));
    for (int32_t i = 0; i < cave->body_count; i++) {
        mn_add_body(&world, mn_circle_body(mn_v2(cave->bodies[i].x, cave->bodies[i].y), SCENE_RADIUS,
                                           .bounce = SCENE_BOUNCE, .friction = SCENE_FRICTION,
                                           .meets = cave->collide ? MN_ALL_LAYERS : 0));
    }
}

void engine_step(scene_point gravity) {
    mn_physics_step(&world, &grid, mn_v2(gravity.x, gravity.y));
}

scene_point engine_position(int32_t body) {
    mn_vec2 at = world.bodies.items[body].position;
    return (scene_point){at.x, at.y};
}
