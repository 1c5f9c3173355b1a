// Turns the bodies that press on each other, and the walls that hold them, into constraints for the solver.
#include "sim/contacts.h"
#include "sim/step.h"

static mni_constraint warmed(mni_constraint constraint, float push, float grip) {
    constraint.push = mn_clamp(push, 0, MNI_HARDEST_PUSH);
    constraint.grip = mn_clamp(grip, -MNI_HARDEST_PUSH, MNI_HARDEST_PUSH);
    return constraint;
}

// Slower hits than gravity could cause in a few ticks do not bounce, or nothing would settle.
static float hard_speed(const mni_step *s, float speed, float gravity_scale) {
    return speed > 4 * MN_DT * s->gravity.strength * mn_abs(gravity_scale) ? speed : 0;
}

// The speed at which two bodies part. It counts what one gains on the other as it falls across the gap.
static float rebound_of(const mni_step *s, const mni_actor *a, const mni_actor *b, mni_touch touch,
                        float speed) {
    float hard = hard_speed(s, speed, mn_max(mn_abs(a->gravity_scale), mn_abs(b->gravity_scale)));
    if (a->gravity_scale != b->gravity_scale && hard > 0) {
        float pull = (a->gravity_scale - b->gravity_scale) * mn_dot(s->gravity.pull, touch.normal);
        hard = mn_sqrt(mn_max(hard * hard + 2 * pull * mn_clamp(touch.gap, 0, 2 * hard * MN_DT), 0));
    }
    return hard * mn_max(a->bounce, b->bounce);
}

// Most of a crowd is near one face at most, and can do without a sweep.
static void measure_room(const mni_survey *near, float margin, float slop, const mni_touches *touches,
                         mni_outcome *result) {
    mni_lane_mask close = near->gaps[0].gap <= margin;
    uint32_t lanes = mni_lane_bits(close);
    mni_lanes rest = mni_select(close, mni_splat(MNI_FAR), near->gaps[0].gap);
    float room = mn_min(mn_min(rest[0], rest[1]), mn_min(rest[2], rest[3])) - slop;
    result->room = lanes & (lanes - 1) ? 0 : mn_min(room, near->figure.allowance);
    result->wall = touches->count ? touches->items[0] : (mni_touch){0};
}

static void add_supports(mni_step *s, const mni_waiter *job, mni_survey *near) {
    const mn_body *body = job->body;
    mni_outcome *result = &s->outcomes.items[job->solved];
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
        float kept = last.facing == facing ? 1 : 0,
              speed = hard_speed(s, -mn_dot(body->velocity, normal), body->gravity_scale);
        mni_constraint constraint =
            warmed((mni_constraint){MNI_WALLS, job->solved, normal, mn_max(touches.items[i].gap, 0),
                                    mn_max(body->friction, 0), speed * mn_clamp(body->bounce, 0, 1)},
                   last.push, last.grip);
        constraint.push *= kept;
        constraint.grip *= kept;
        mni_constraint_id id = mni_solver_add(&s->solver, &constraint);
        if (i < MN_COUNT(result->supports)) {
            result->supports[result->support_count] = id;
            result->facings[result->support_count++] = facing;
        }
        if (speed > result->hit.speed && speed * MN_DT > constraint.gap) {
            result->hit = (mn_hit){speed, normal, mni_touch_point(&figure, body->position, normal)};
        }
    }
}

static uint32_t join_solver(mni_step *s, uint32_t slot) {
    mn_body *body = &s->bodies[slot];
    const mni_actor *joining = &s->actors.items[slot];
    float per_mass = joining->kinematic ? 0 : 1 / mn_max(body->mass, 1e-6f);
    uint32_t solved = s->solved.items[slot] =
        mni_solver_add_body(&s->solver, (mni_solver_body){body->velocity, mni_acceleration_of(s, body),
                                              body->spin * joining->radius, per_mass, joining->radius > 0});
    mni_outcome *result = &s->outcomes.items[solved];
    *result = (mni_outcome){.level = MNI_LEVEL_ENOUGH, .up = mni_up_for(body, &s->gravity)};
    if (!joining->kinematic && s->terrain.has_cells) {
        mni_wait_for(s, add_supports, (mni_waiter){body, solved});
    }
    return solved;
}

static bool passes_through(const mni_actor *ledge, const mni_actor *other, float rise, float gap) {
    return ledge->one_way && (other->dropping || rise < 0.5f || gap < -other->margin);
}

static void add_pair(mni_step *s, mni_id_pair slots) {
    const mni_actor *a = &s->actors.items[slots.a], *b = &s->actors.items[slots.b];
    if (!(a->layers & b->meets) || !(b->layers & a->meets)) {
        return;
    }
    if (a->sensor || b->sensor) {
        *mni_push(&s->sensed) = slots;
        return;
    }
    mni_pair_shape shape = mni_actors_shape(a, b);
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
    uint32_t solved_a = s->solved.items[slots.a] ? s->solved.items[slots.a] : join_solver(s, slots.a);
    uint32_t solved_b = s->solved.items[slots.b] ? s->solved.items[slots.b] : join_solver(s, slots.b);
    mni_constraint constraint =
        warmed((mni_constraint){solved_a, solved_b, touch.normal, touch.gap,
                                a->friction_root * b->friction_root, rebound_of(s, a, b, touch, speed)},
               (last ? last : &none)->push / MNI_SUBSTEPS, (last ? last : &none)->grip / MNI_SUBSTEPS);
    s->pairs.items[s->pairs.count++] =
        (mni_body_pair){slots, {solved_a, solved_b}, mni_solver_add(&s->solver, &constraint), {0}, touch.normal,
                        speed, last != NULL,         touch.gap <= margin / 8};
}

static void note_push(mni_outcome *result, uint32_t other_slot, uint32_t other_solved, mn_vec2 normal,
                      mni_impulse impulse) {
    result->pushed |= impulse.pressed;
    float level = impulse.push > 0 ? mn_dot(normal, result->up) : 0;
    if (level > result->level) {
        result->level = level;
        result->ground = normal;
        result->ground_slot = other_slot;
        result->ground_solved = other_solved;
    }
}

static void fetch_slot(const mni_step *s, uint32_t slot) {
    mni_fetch(&s->actors.items[slot], sizeof(mni_actor));
    mni_fetch(&s->bodies[slot], sizeof(mn_body));
}

void mni_press_pairs(mni_step *s, mni_id_pairs near) {
    mni_reserve(&s->pairs, near.count + 1);
    mni_contacts_begin(&s->world);
    mni_solver_begin(&s->solver, s->world.bodies.capacity);
    for (size_t i = 0; i < near.count; i++) {
        if (i + MNI_LOOK_AHEAD < near.count) {
            fetch_slot(s, near.items[i + MNI_LOOK_AHEAD].a);
            fetch_slot(s, near.items[i + MNI_LOOK_AHEAD].b);
        }
        add_pair(s, near.items[i]);
    }
    mni_serve_waiting(s, add_supports);
    mni_solver_run(&s->solver);
    for (size_t i = 0; i < s->pairs.count; i++) {
        mni_body_pair *p = &s->pairs.items[i];
        p->impulse = mni_solver_impulse(&s->solver, p->constraint);
        note_push(&s->outcomes.items[p->solved.a], p->slots.b, p->solved.b, mn_scale(p->normal, -1),
                  p->impulse);
        note_push(&s->outcomes.items[p->solved.b], p->slots.a, p->solved.a, p->normal, p->impulse);
    }
}
