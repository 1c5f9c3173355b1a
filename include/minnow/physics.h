// A world of bodies that meet each other as well as a grid, as plain data in the state.
//
//     MN_PHYSICS(100) world;                                // In the state.
//     g->ball = mn_add_body(&g->world, mn_circle_body(start, 6));
//     mn_physics_step(&g->world, &g->grid, mn_v2(0, 900));  // Each tick.
//     mn_each(body, &g->world.bodies) { mn_draw(IMAGE_BALL, body->position, .angle = body->angle); }
#pragma once

#include "body.h"

MN_BEGIN_DECLS

/// Two bodies that touch, or a sensor and a body that overlaps it.
typedef struct mn_contact {
    mn_entity a, b;
    mn_vec2 normal;   ///< From `a` to `b`.
    float speed;      ///< At which they were closing, before the step.
    float push, grip; ///< The impulses in the step, along the normal and across it.
    bool began;       ///< They did not touch in the step before.
    bool ended;       ///< They touched in the step before, and no longer do. Either may have been removed.
} mn_contact;

/// The type of a world of up to `capacity` bodies. A zeroed one is empty. `bodies` is an MN_POOL.
#define MN_PHYSICS(capacity) MN_PHYSICS_WITH_CONTACTS(capacity, 4 * (capacity) + 64)
/// The same, with a chosen number of contacts: more than four a body suits sensors that overlap.
#define MN_PHYSICS_WITH_CONTACTS(capacity, contact_capacity)                                                 \
    struct {                                                                                                 \
        MN_POOL(mn_body, capacity) bodies;                                                                   \
        uint32_t contact_count;                                                                              \
        mn_contact contacts[contact_capacity];                                                               \
    }

/// Adds a body, and returns its handle.
#define mn_add_body(world, ...) mn_add_body_in(MN_PHYSICS_VIEW(world), __VA_ARGS__, #world)
/// The body with this handle, to read or change.
#define mn_get_body(world, handle) mn_pool_get(&(world)->bodies, handle)
/// Removes the body with this handle, if it is still there. This is safe inside any of the loops.
#define mn_remove_body(world, handle) mn_remove_body_in(MN_PHYSICS_VIEW(world), handle)

/// Moves every body by one tick. Gravity is in units a second squared. The grid may be null.
#define mn_physics_step(world, grid, ...) mn_physics_step_in(MN_PHYSICS_VIEW(world), grid, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument of each loop is a name being declared.
/// Loops over the last step's contacts, with `contact` pointing at each.
#define mn_each_contact(contact, world)                                                                      \
    for (const mn_contact *contact = (world)->contacts;                                                      \
         contact < (world)->contacts + mn_contact_count_in(MN_PHYSICS_VIEW(world)); contact++)
/// Loops over one body's contacts, with `contact` a copy of each in which that body is `a`.
#define mn_each_contact_of(contact, world, handle)                                                           \
    for (uint32_t contact##_at = 0, contact##_once = 1; contact##_once; contact##_once = 0)                  \
        for (mn_contact contact; mn_next_contact_in(MN_PHYSICS_VIEW(world), handle, &contact##_at, &contact);)
/// Loops over the bodies that overlap a shape and are on a layer it meets, with `body` pointing at each.
#define mn_each_overlap(body, world, shape)                                                                  \
    for (MN_POOL_ITEM(&(world)->bodies) body = NULL;                                                         \
         (body = mn_next_overlap_in(MN_PHYSICS_VIEW(world), shape, body));)
// NOLINTEND(bugprone-macro-parentheses)

typedef struct mn_physics_ray_args {
    mn_vec2 from, to;
    uint32_t meets MN_DEFAULT(MN_ALL_LAYERS);
} mn_physics_ray_args;
#define mn_physics_ray_args_defaults .meets = MN_ALL_LAYERS

/// The first body or wall between two points: `mn_physics_ray(world, grid, from, to)`. It passes through
/// sensors, and out of any body that it starts in.
#define mn_physics_ray(world, grid, ...)                                                                     \
    mn_physics_ray_in(MN_PHYSICS_VIEW(world), grid, MN_ARGS2(mn_physics_ray_args, from, to, __VA_ARGS__))

/// A world of any capacity, as the functions behind the macros see it.
typedef struct mn_physics_view {
    mn_pool_view bodies;
    uint32_t *contact_count;
    mn_contact *contacts;
    uint32_t contact_capacity;
} mn_physics_view;

// clang-format off
#define MN_PHYSICS_VIEW(world)                                                                               \
    (MN_LITERAL(mn_physics_view){MN_POOL_VIEW(&(world)->bodies), (uint32_t *)&(world)->contact_count,        \
                                 (mn_contact *)(world)->contacts, (uint32_t)MN_COUNT((world)->contacts)})
// clang-format on

mn_entity mn_add_body_in(mn_physics_view world, mn_body body, const char *name);
void mn_remove_body_in(mn_physics_view world, mn_entity handle);
void mn_physics_step_in(mn_physics_view world, const mn_grid *grid, mn_vec2 gravity);
bool mn_next_contact_in(mn_physics_view world, mn_entity handle, uint32_t *index, mn_contact *contact);
mn_body *mn_next_overlap_in(mn_physics_view world, mn_body shape, const mn_body *after);
mn_ray_hit mn_physics_ray_in(mn_physics_view world, const mn_grid *grid, mn_physics_ray_args args);

static inline uint32_t mn_contact_count_in(mn_physics_view world) {
    return *world.contact_count <= world.contact_capacity ? *world.contact_count : 0;
}

MN_END_DECLS
