// Chipmunk, with merged walls. SPATIAL_HASH in the environment chooses its other broad phase.
#include "scene.h"

#include <chipmunk/chipmunk.h>
#include <stdlib.h>

static cpSpace *space;
static cpBody **bodies;

static void add_shape(cpShape *shape, cpFloat bounce, cpFloat friction, cpGroup group) {
    cpShapeSetElasticity(shape, bounce);
    cpShapeSetFriction(shape, friction);
    cpShapeSetFilter(shape, cpShapeFilterNew(group, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
    cpSpaceAddShape(space, shape);
}

void engine_start(const scene *cave) {
    space = cpSpaceNew();
    cpSpaceSetCollisionSlop(space, 0.01f);
    if (getenv("SPATIAL_HASH")) {
        cpSpaceUseSpatialHash(space, 1.5f, 10 * cave->body_count);
    }
    for (int32_t i = 0; i < cave->wall_count; i++) {
        scene_wall wall = cave->walls[i];
        cpVect from = cpv(wall.from.x, wall.from.y), to = cpv(wall.to.x, wall.to.y);
        add_shape(cpSegmentShapeNew(cpSpaceGetStaticBody(space), from, to, 0), 1, 1, CP_NO_GROUP);
    }
    bodies = calloc((size_t)cave->body_count, sizeof(cpBody *));
    for (int32_t i = 0; i < cave->body_count; i++) {
        bodies[i] = cpSpaceAddBody(space, cpBodyNew(1, cpMomentForCircle(1, 0, SCENE_RADIUS, cpvzero)));
        cpBodySetPosition(bodies[i], cpv(cave->bodies[i].x, cave->bodies[i].y));
        add_shape(cpCircleShapeNew(bodies[i], SCENE_RADIUS, cpvzero), SCENE_BOUNCE, SCENE_FRICTION,
                  cave->collide ? CP_NO_GROUP : 1);
    }
}

void engine_step(scene_point gravity) {
    cpSpaceSetGravity(space, cpv(gravity.x, gravity.y));
    cpSpaceStep(space, 1.0f / 60);
}

scene_point engine_position(int32_t body) {
    cpVect at = cpBodyGetPosition(bodies[body]);
    return (scene_point){at.x, at.y};
}
