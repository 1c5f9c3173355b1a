// The scene that every engine runs, and the loop that times it. Lengths are in cells.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define SCENE_RADIUS 0.35f
#define SCENE_BOUNCE 0.3f
#define SCENE_FRICTION 0.5f

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float x, y;
} scene_point;

/// A straight run of wall, as long as it can be.
typedef struct {
    scene_point from, to;
} scene_wall;

typedef struct {
    int32_t side, body_count, wall_count;
    bool collide;   ///< Whether the circles hit each other.
    uint8_t *cells; ///< 1 is rock.
    scene_point *bodies;
    scene_wall *walls;
} scene;

// Each engine's file defines these.
void engine_start(const scene *cave);
void engine_step(scene_point gravity);
scene_point engine_position(int32_t body);

#ifdef __cplusplus
}
#endif
