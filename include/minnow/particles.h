// Particles. They never affect play, so they live in the local block, and `ui` emits them on a cue.
//
//     struct mn_local { MN_PARTICLES(500) sparks; };
//
//     for (mn_cue cue; mn_next_cue(&cue);) { mn_emit(&local->sparks, cue.position, .count = 30); }
//     mn_particles_step(&local->sparks);
//     mn_draw_particles(&local->sparks);
#pragma once

#include "random.h"

MN_BEGIN_DECLS

/// Each particle takes a number from `low` to `high`. A `high` that is left out, or 0, is the same as `low`.
typedef struct mn_spread {
    float low, high;
} mn_spread;

// clang-format off
/// All that describes an effect.
typedef struct mn_emitter {
    mn_vec2 position;
    int32_t count MN_DEFAULT(0);                     ///< How many appear at once.
    float rate MN_DEFAULT(0);                        ///< How many a second, when it emits in every frame.
    mn_image image MN_DEFAULT({});                   ///< A dot when left out.
    float radius MN_DEFAULT(0);                      ///< They start anywhere this near the position.
    float direction MN_DEFAULT(0);                   ///< Radians.
    float fan MN_DEFAULT(MN_TAU);                    ///< The angle that they spread over, round the direction.
    mn_spread speed MN_DEFAULT({40, 120});           ///< Units a second.
    mn_spread life MN_DEFAULT({0.4f, 0.8f});         ///< Seconds.
    mn_spread size MN_DEFAULT({MN_UNSET, 0});        ///< Width in units; the image's own, or 4, when left out.
    float growth MN_DEFAULT(1);                      ///< The size at the end of a life, over that at the start.
    mn_spread spin MN_DEFAULT({});                   ///< Radians a second. Those that spin start at any angle.
    mn_vec2 gravity MN_DEFAULT({});                  ///< Units a second squared.
    float drag MN_DEFAULT(0);                        ///< How many times a second the speed halves.
    mn_color color MN_DEFAULT({255, 255, 255, 255});
    mn_color end_color MN_DEFAULT({});               ///< The colour, faded right out, when left out.
    bool additive MN_DEFAULT(false);
} mn_emitter;
#define mn_emitter_defaults                                                                                  \
    .fan = MN_TAU, .speed = {40, 120}, .life = {0.4f, 0.8f}, .size = {MN_UNSET, 0}, .growth = 1,             \
    .color = {255, 255, 255, 255}
// clang-format on

typedef struct mn_particle {
    mn_vec2 position, velocity, gravity;
    float drag, angle, spin, size, growth;
    float age, life;
    mn_color color, end_color;
    mn_image image;
    bool additive;
} mn_particle;

typedef struct mn_particle_list {
    int32_t count, next_to_replace;
    mn_rng rng;
} mn_particle_list;

/// The type of a set of up to `capacity` particles, of any mix of effects. When full, old ones make way.
#define MN_PARTICLES(capacity)                                                                               \
    struct {                                                                                                 \
        mn_particle_list list;                                                                               \
        mn_particle items[capacity];                                                                         \
    }

/// An emitter to keep or change: `mn_emitter smoke = mn_emitter_of(position, .rate = 20)`.
#define mn_emitter_of(...) MN_ARGS1(mn_emitter, position, __VA_ARGS__)
/// In `ui`: adds an emitter's particles.
#define mn_emit_from(particles, emitter)                                                                     \
    mn_emit_with(&(particles)->list, (particles)->items, MN_COUNT((particles)->items), emitter)
/// In `ui`: the two in one. `mn_emit(&local->sparks, position, .count = 30, .additive = true)`.
#define mn_emit(particles, ...)                                                                              \
    mn_emit_with(&(particles)->list, (particles)->items, MN_COUNT((particles)->items),                       \
                 mn_emitter_of(__VA_ARGS__))
/// In `ui`: moves the particles on by a frame, and drops those whose time is up.
#define mn_particles_step(particles) mn_particles_step_with(&(particles)->list, (particles)->items)
/// Draws the particles, from `ui`, or from `draw` by way of mn_local_data.
#define mn_draw_particles(particles) mn_draw_particles_with(&(particles)->list, (particles)->items)

void mn_emit_with(mn_particle_list *list, mn_particle *items, int32_t capacity, mn_emitter emitter);
void mn_particles_step_with(mn_particle_list *list, mn_particle *items);
void mn_draw_particles_with(const mn_particle_list *list, const mn_particle *items);

MN_END_DECLS
