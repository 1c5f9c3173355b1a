// A world's step. Bodies that are near each other go through the solver; then every body, pushed or not,
// is swept through the grid, which has the last word. Nothing can press a body into a wall.
#include "minnow/physics.h"

#include "base/memory.h"
#include "sim/broad_phase.h"
#include "sim/contacts.h"
#include "sim/feature.h"
#include "sim/pair.h"
#include "sim/solver.h"

#include <stdlib.h>
#include <string.h>

#define HARDEST_PUSH 1e15f
#define ROLLING_RESISTANCE 0.03f // On other bodies. Without it, a ball would roll about a pile for ever.
#define LOOK_AHEAD 8
#define BATCH 16

// What the step needs of a body, packed small because pairs visit bodies in no order.
typedef struct {
    mn_vec2 position, velocity, travel, half;
    float radius, margin, friction_root, bounce;
    uint32_t layers, meets;
    bool kinematic, sensor, one_way, dropping;
} actor;

// What the solver did to a body.
typedef struct {
    bool pushed;
    int32_t support_count;
    mni_constraint_id supports[2];
    uint32_t facings[2];
    mni_touch wall; // The one face that it is near, or zeros.
    float room;     // How far it can move before it might touch any other.
    mn_hit hit;
    float level; // How far `ground` faces up.
    mn_vec2 up, ground;
    uint32_t ground_slot, ground_solved;
} outcome;

typedef struct {
    mni_id_pair slots, solved;
    mni_constraint_id constraint;
    mni_impulse impulse;
    mn_vec2 normal;
    float speed;
    bool touched, touches; // In the last step, and at the start of this one.
} pair;

// A body that is waiting for its survey.
typedef struct {
    mn_body *body;
    uint32_t solved;
    mn_vec2 acceleration, drift; // For a sweep.
} waiter;

typedef struct {
    mn_physics_view world;
    mn_body *bodies;
    mni_terrain terrain;
    mni_gravity gravity;
    uint32_t slot_count; // Up to the last that meets others.
    waiter waiting[BATCH];
    int32_t waiting_count;
} step;

static struct {
    MNI_ARRAY(actor) actors;     // By slot.
    MNI_ARRAY(uint32_t) solved;  // By slot: its index in the solver, or 0.
    MNI_ARRAY(outcome) outcomes; // By index in the solver.
    MNI_ARRAY(mni_bounds) bounds;
    MNI_ARRAY(pair) pairs;
    MNI_ARRAY(mni_id_pair) sensed;
    MNI_ARRAY(mn_contact) overlaps;
} scratch;

static void free_scratch(void) {
    free(scratch.actors.items);
    free(scratch.solved.items);
    free(scratch.outcomes.items);
    free(scratch.bounds.items);
    free(scratch.pairs.items);
    free(scratch.sensed.items);
    free(scratch.overlaps.items);
    memset(&scratch, 0, sizeof scratch);
}

MNI_FEATURE(.close = free_scratch)

mn_entity mn_add_body_in(mn_physics_view world, mn_body body, const char *name) {
    mn_body *added = mn_pool_add_in(world.bodies, name);
    *added = body;
    return mn_pool_handle_in(world.bodies, added, name);
}

void mn_remove_body_in(mn_physics_view world, mn_entity handle) {
    if (mn_pool_has_in(world.bodies, handle)) {
        mn_pool_remove_in(world.bodies, mn_pool_get_in(world.bodies, handle, "bodies"), "bodies");
    }
}

static mn_entity handle_of(const step *s, uint32_t slot) {
    return (mn_entity){slot, s->world.bodies.generations[slot]};
}

static mn_vec2 acceleration_of(const step *s, const mn_body *body) {
    return mn_scale(s->gravity.pull, mni_flag(&body->kinematic) ? 0 : body->gravity_scale);
}

static bool is_loner(const mn_body *body) {
    return !body->layers || !body->meets;
}

// A walker turns with its platform at once, where anything else would be tossed up or left behind.
static void carry(const step *s, mn_body *body) {
    if (body->cling > 0 && mn_on_ground(body) && mn_pool_has_in(s->world.bodies, body->ground.body)) {
        const mn_body *platform = &s->bodies[body->ground.body.slot];
        if (mni_flag(&platform->kinematic)) {
            mn_vec2 change = mn_sub(platform->velocity, body->ground.velocity);
            body->velocity = mni_limit(mn_add(body->velocity, change), MNI_FASTEST);
        }
    }
}

static void enlist(const step *s, uint32_t slot) {
    mn_body *body = &s->bodies[slot];
    carry(s, body);
    mn_vec2 extent = mni_body_extent(body);
    mn_vec2 travel = mn_scale(mni_add_scaled(body->velocity, acceleration_of(s, body), MN_DT / 2), MN_DT);
    float margin = mn_min(extent.x, extent.y) / 8;
    scratch.actors.items[slot] = (actor){body->position,
                                         body->velocity,
                                         travel,
                                         mni_box_half(body),
                                         mn_max(body->radius, 0),
                                         margin,
                                         mn_sqrt(mn_max(body->friction, 0)),
                                         mn_clamp(body->bounce, 0, 1),
                                         body->layers,
                                         body->meets,
                                         mni_flag(&body->kinematic),
                                         mni_flag(&body->sensor),
                                         mni_flag(&body->one_way),
                                         mni_flag(&body->dropping)};
    extent = mn_v2(extent.x + margin / 2, extent.y + margin / 2);
    scratch.bounds.items[scratch.bounds.count++] = (mni_bounds){
        mn_add(mn_sub(body->position, extent), mn_v2(mn_min(travel.x, 0), mn_min(travel.y, 0))),
        mn_add(mn_add(body->position, extent), mn_v2(mn_max(travel.x, 0), mn_max(travel.y, 0))), slot};
}

static mni_constraint warmed(mni_constraint constraint, float push, float grip) {
    constraint.push = mn_clamp(push, 0, HARDEST_PUSH);
    constraint.grip = mn_clamp(grip, -HARDEST_PUSH, HARDEST_PUSH);
    return constraint;
}

// Slower hits than gravity could cause in a few ticks do not bounce, or nothing would settle.
static float hard_speed(const step *s, float speed) {
    return speed > 4 * MN_DT * s->gravity.strength ? speed : 0;
}

typedef void (*surveyed_job)(const step *s, const waiter *job, mni_survey *near);

static void serve_waiting(step *s, surveyed_job serve) {
    mni_survey surveys[BATCH];
    int32_t count = s->waiting_count;
    for (int32_t i = 0; i < count; i++) {
        mni_survey_body(&surveys[i], &s->terrain, s->waiting[i].body);
    }
    for (int32_t i = 0; i < count; i++) {
        serve(s, &s->waiting[i], &surveys[i]);
    }
    s->waiting_count = 0;
}

static void wait_for(step *s, surveyed_job serve, waiter job) {
    s->waiting[s->waiting_count++] = job;
    if (s->waiting_count == BATCH) {
        serve_waiting(s, serve);
    }
}

// Most of a crowd is near one face at most, and can do without a sweep.
static void measure_room(const mni_survey *near, float margin, float slop, const mni_touches *touches,
                         outcome *result) {
    mni_lane_mask close = near->gaps[0].gap <= margin;
    uint32_t lanes = mni_lane_bits(close);
    mni_lanes rest = mni_select(close, mni_splat(MNI_FAR), near->gaps[0].gap);
    float room = mn_min(mn_min(rest[0], rest[1]), mn_min(rest[2], rest[3])) - slop;
    result->room = lanes & (lanes - 1) ? 0 : mn_min(room, near->figure.allowance);
    result->wall = touches->count ? touches->items[0] : (mni_touch){0};
}

static void add_supports(const step *s, const waiter *job, mni_survey *near) {
    const mn_body *body = job->body;
    outcome *result = &scratch.outcomes.items[job->solved];
    mni_figure figure = near->figure;
    mni_resume_survey(near, &s->terrain, body->position);
    float margin = mn_min(mn_min(figure.extent.x, figure.extent.y) / 8, figure.allowance);
    mni_touches touches;
    if (!mni_touches_in(near, &s->terrain, margin, &touches)) {
        return;
    }
    if (figure.radius > 0 && body->cling <= 0 && near->outline.count == 1 &&
        touches.deepest >= -s->terrain.slop) {
        measure_room(near, margin, s->terrain.slop, &touches, result);
    }
    for (int32_t i = 0; i < touches.count; i++) {
        mn_vec2 normal = touches.items[i].normal;
        uint32_t facing = (uint32_t)(normal.x * 2.4f + 3.5f) * 8 + (uint32_t)(normal.y * 2.4f + 3.5f);
        mn_support last = body->supports[body->supports[1].facing == facing];
        float kept = last.facing == facing ? 1 : 0, speed = hard_speed(s, -mn_dot(body->velocity, normal));
        mni_constraint constraint =
            warmed((mni_constraint){MNI_WALLS, job->solved, normal, mn_max(touches.items[i].gap, 0),
                                    mn_max(body->friction, 0), speed * mn_clamp(body->bounce, 0, 1)},
                   last.push, last.grip);
        constraint.push *= kept;
        constraint.grip *= kept;
        mni_constraint_id id = mni_solver_add(&constraint);
        if (i < MN_COUNT(result->supports)) {
            result->supports[result->support_count] = id;
            result->facings[result->support_count++] = facing;
        }
        if (speed > result->hit.speed && speed * MN_DT > constraint.gap) {
            result->hit = (mn_hit){speed, normal, mni_touch_point(&figure, body->position, normal)};
        }
    }
}

static uint32_t join_solver(step *s, uint32_t slot) {
    mn_body *body = &s->bodies[slot];
    const actor *joining = &scratch.actors.items[slot];
    float per_mass = joining->kinematic ? 0 : 1 / mn_max(body->mass, 1e-6f);
    uint32_t solved = scratch.solved.items[slot] =
        mni_solver_add_body((mni_solver_body){body->velocity, acceleration_of(s, body),
                                              body->spin * joining->radius, per_mass, joining->radius > 0});
    outcome *result = &scratch.outcomes.items[solved];
    *result = (outcome){.level = MNI_LEVEL_ENOUGH, .up = mni_up_for(body, &s->gravity)};
    if (!joining->kinematic && s->terrain.has_cells) {
        wait_for(s, add_supports, (waiter){body, solved});
    }
    return solved;
}

static mni_pair_shape shape_of(const actor *a, const actor *b) {
    return (mni_pair_shape){mn_sub(b->position, a->position), mn_add(a->half, b->half),
                            a->radius + b->radius};
}

static bool passes_through(const actor *ledge, const actor *other, float rise, float gap) {
    return ledge->one_way && (other->dropping || rise < 0.5f || gap < -other->margin);
}

static void add_pair(step *s, mni_id_pair slots) {
    const actor *a = &scratch.actors.items[slots.a], *b = &scratch.actors.items[slots.b];
    if (!(a->layers & b->meets) || !(b->layers & a->meets)) {
        return;
    }
    if (a->sensor || b->sensor) {
        *mni_push(&scratch.sensed) = slots;
        return;
    }
    mni_pair_shape shape = shape_of(a, b);
    mn_vec2 travel = mn_sub(b->travel, a->travel);
    float margin = mn_min(a->margin, b->margin);
    // The margin is for bodies that may be jostled together. One that flies past must not be turned by it.
    float reach = mni_longer_axis(travel) > 2 * margin ? margin / 8 : margin;
    mni_touch touch;
    bool meets = shape.radius > 0 ? mni_pair_meets(shape, travel, reach, &touch)
                                  : mni_boxes_meet(shape, travel, margin, margin / 2, &touch);
    if (!meets || (a->kinematic && b->kinematic) || passes_through(a, b, -touch.normal.y, touch.gap) ||
        passes_through(b, a, touch.normal.y, touch.gap)) {
        return;
    }
    static const mn_contact none;
    const mn_contact *last = mni_contacts_take(&s->world, slots.a, slots.b);
    float speed = mn_max(mn_dot(mn_sub(a->velocity, b->velocity), touch.normal), 0);
    uint32_t solved_a =
        scratch.solved.items[slots.a] ? scratch.solved.items[slots.a] : join_solver(s, slots.a);
    uint32_t solved_b =
        scratch.solved.items[slots.b] ? scratch.solved.items[slots.b] : join_solver(s, slots.b);
    mni_constraint constraint = warmed(
        (mni_constraint){solved_a, solved_b, touch.normal, touch.gap, a->friction_root * b->friction_root,
                         hard_speed(s, speed) * mn_max(a->bounce, b->bounce)},
        (last ? last : &none)->push / MNI_SUBSTEPS, (last ? last : &none)->grip / MNI_SUBSTEPS);
    scratch.pairs.items[scratch.pairs.count++] =
        (pair){slots, {solved_a, solved_b}, mni_solver_add(&constraint), {0}, touch.normal,
               speed, last != NULL,         touch.gap <= margin / 8};
}

static void note_push(uint32_t solved, uint32_t other_slot, uint32_t other_solved, mn_vec2 normal,
                      mni_impulse impulse) {
    outcome *result = &scratch.outcomes.items[solved];
    result->pushed |= impulse.pressed;
    float level = impulse.push > 0 ? mn_dot(normal, result->up) : 0;
    if (level > result->level) {
        result->level = level;
        result->ground = normal;
        result->ground_slot = other_slot;
        result->ground_solved = other_solved;
    }
}

static void stand_on_bodies(const step *s, mn_body *body, const outcome *result) {
    if (result->level > mn_max(mn_dot(body->ground.normal, result->up), MNI_LEVEL_ENOUGH)) {
        mni_solved_body under = mni_solver_body_after(result->ground_solved);
        body->ground = (mn_ground){result->ground, mni_limit(under.velocity, MNI_FASTEST),
                                   handle_of(s, result->ground_slot)};
    }
}

static void glide_by_wall(const step *s, mn_body *body, mn_vec2 mean, const outcome *result) {
    mn_vec2 normal = result->wall.normal;
    float gap = result->wall.gap + mn_dot(mean, normal) * MN_DT, away = mn_dot(body->velocity, normal);
    bool touches = gap <= s->terrain.slop / 2;
    mni_glide(body, mni_add_scaled(mean, normal, -mn_min(gap, 0) * MN_TICK_RATE));
    body->velocity = mni_add_scaled(body->velocity, normal, touches ? -mn_min(away, 0) : 0);
    bool stands = touches & (mn_dot(normal, result->up) > MNI_LEVEL_ENOUGH) & (away <= 8 * s->terrain.slop);
    body->ground.normal = stands ? normal : mn_v2(0, 0);
}

static void sweep(const step *s, const waiter *job, mni_survey *near) {
    mni_sweep(job->body, near, &s->terrain, &s->gravity, job->acceleration, job->drift);
    if (job->solved) {
        stand_on_bodies(s, job->body, &scratch.outcomes.items[job->solved]);
    }
}

static void move(step *s, uint32_t slot, uint32_t solved) {
    mn_body *body = &s->bodies[slot];
    memset(body->supports, 0, sizeof body->supports);
    if (mni_flag(&body->kinematic)) {
        mni_glide(body, body->velocity);
        return;
    }
    if (!solved || !scratch.outcomes.items[solved].pushed) {
        wait_for(s, sweep, (waiter){body, .acceleration = acceleration_of(s, body)});
        return;
    }
    const outcome *result = &scratch.outcomes.items[solved];
    for (int32_t i = 0; i < result->support_count; i++) {
        mni_impulse impulse = mni_solver_impulse(result->supports[i]);
        body->supports[i] = (mn_support){result->facings[i], mn_clamp(impulse.push, 0, HARDEST_PUSH),
                                         mn_clamp(impulse.grip, -HARDEST_PUSH, HARDEST_PUSH)};
    }
    mni_solved_body after = mni_solver_body_after(solved);
    body->hit = result->hit;
    body->velocity = mni_limit(after.velocity, MNI_FASTEST);
    if (body->radius > 0) {
        float resistance = ROLLING_RESISTANCE * mn_max(body->friction, 0) * s->gravity.strength * MN_DT;
        body->spin =
            mn_clamp(mn_approach(after.rim, 0, resistance) / body->radius, -MNI_FASTEST, MNI_FASTEST);
    }
    mn_vec2 mean = mni_limit(mn_scale(after.moved, MN_TICK_RATE), MNI_FASTEST);
    // What the solver leaves unsolved would make a pile creep.
    float creep = s->gravity.strength * MN_DT / 24;
    mean = mn_dot(mean, mean) < creep * creep ? mn_v2(0, 0) : mean;
    if (mn_dot(after.moved, after.moved) < result->room * mn_abs(result->room)) {
        glide_by_wall(s, body, mean, result);
        stand_on_bodies(s, body, result);
    } else {
        wait_for(s, sweep, (waiter){body, solved, .drift = mn_sub(mean, body->velocity)});
    }
}

// Sensors go by where bodies really went, so none sees through a wall or misses what flew across it.
static void sense(const step *s, mni_id_pair slots) {
    const actor *a = &scratch.actors.items[slots.a], *b = &scratch.actors.items[slots.b];
    mni_pair_shape shape = shape_of(a, b);
    mn_vec2 travel = mn_sub(mn_sub(s->bodies[slots.b].position, s->bodies[slots.a].position), shape.apart);
    mni_touch touch;
    if (mni_pair_meets(shape, travel, mn_min(a->margin, b->margin) / 64, &touch)) {
        float speed = mn_max(mn_dot(mn_sub(a->velocity, b->velocity), touch.normal), 0);
        *mni_push(&scratch.overlaps) =
            (mn_contact){handle_of(s, slots.a), handle_of(s, slots.b), touch.normal, speed,
                         .began = !mni_contacts_take(&s->world, slots.a, slots.b)};
    }
}

static void record_contacts(const step *s) {
    mni_contacts_turn_over(&s->world);
    for (size_t i = 0; i < scratch.overlaps.count; i++) {
        mni_contacts_add(&s->world, &scratch.overlaps.items[i]);
    }
    for (size_t i = 0; i < scratch.pairs.count; i++) {
        const pair *p = &scratch.pairs.items[i];
        mni_impulse impulse = p->impulse;
        if (p->touched | p->touches | impulse.pressed) {
            mni_contacts_add(&s->world,
                             &(mn_contact){handle_of(s, p->slots.a), handle_of(s, p->slots.b), p->normal,
                                           p->speed, mn_clamp(impulse.push * MNI_SUBSTEPS, 0, HARDEST_PUSH),
                                           mn_clamp(impulse.grip * MNI_SUBSTEPS, -HARDEST_PUSH, HARDEST_PUSH),
                                           .began = !p->touched});
        }
    }
    mni_contacts_end(&s->world);
}

// Pairs come in order of place and bodies in order of slot, so a large world waits on memory unless it asks
// early.
static void fetch(const void *first, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64) {
        __builtin_prefetch((const uint8_t *)first + offset);
    }
    __builtin_prefetch((const uint8_t *)first + size - 1);
}

static void fetch_slot(const step *s, uint32_t slot) {
    fetch(&scratch.actors.items[slot], sizeof(actor));
    fetch(&s->bodies[slot], sizeof(mn_body));
}

static void fetch_outcome(const step *s, uint32_t slot) {
    if (slot < s->slot_count && scratch.pairs.count) {
        fetch(&scratch.outcomes.items[scratch.solved.items[slot]], sizeof(outcome));
    }
}

void mn_step_in(mn_physics_view world, const mn_grid *grid, mn_vec2 gravity) {
    step s = {world, (mn_body *)world.bodies.items, .gravity = mni_gravity_of(gravity)};
    mni_terrain_open(&s.terrain, grid);
    mni_reserve(&scratch.actors, world.bodies.capacity);
    mni_reserve(&scratch.bounds, world.bodies.capacity);
    mni_reserve(&scratch.outcomes, world.bodies.capacity + 1);
    scratch.bounds.count = scratch.pairs.count = scratch.sensed.count = scratch.overlaps.count = 0;
    mn_pool_view pool = world.bodies;
    for (uint32_t slot = 0; (slot = mn_pool_next(pool.alive, pool.capacity, slot)) < pool.capacity; slot++) {
        fetch(&s.bodies[slot + LOOK_AHEAD < pool.capacity ? slot + LOOK_AHEAD : slot], sizeof(mn_body));
        mni_prepare_body(&s.bodies[slot], &s.terrain, &s.gravity);
        if (is_loner(&s.bodies[slot])) {
            move(&s, slot, 0);
        } else {
            enlist(&s, slot);
            s.slot_count = slot + 1;
        }
    }
    memset(mni_reserve(&scratch.solved, s.slot_count + 1), 0, s.slot_count * sizeof(uint32_t));

    serve_waiting(&s, sweep);

    mni_id_pairs near = mni_find_overlaps(scratch.bounds.items, (uint32_t)scratch.bounds.count);
    mni_reserve(&scratch.pairs, near.count + 1);
    mni_contacts_begin(&world);
    mni_solver_begin(world.bodies.capacity);
    for (size_t i = 0; i < near.count; i++) {
        if (i + LOOK_AHEAD < near.count) {
            fetch_slot(&s, near.items[i + LOOK_AHEAD].a);
            fetch_slot(&s, near.items[i + LOOK_AHEAD].b);
        }
        add_pair(&s, near.items[i]);
    }
    serve_waiting(&s, add_supports);
    mni_solver_run();
    for (size_t i = 0; i < scratch.pairs.count; i++) {
        pair *p = &scratch.pairs.items[i];
        p->impulse = mni_solver_impulse(p->constraint);
        note_push(p->solved.a, p->slots.b, p->solved.b, mn_scale(p->normal, -1), p->impulse);
        note_push(p->solved.b, p->slots.a, p->solved.a, p->normal, p->impulse);
    }

    for (size_t i = 0; i < scratch.bounds.count; i++) {
        uint32_t slot = scratch.bounds.items[i].id;
        fetch_outcome(&s, slot + LOOK_AHEAD / 2);
        move(&s, slot, scratch.solved.items[slot]);
    }
    serve_waiting(&s, sweep);
    for (size_t i = 0; i < scratch.sensed.count; i++) {
        sense(&s, scratch.sensed.items[i]);
    }
    record_contacts(&s);
}
