// Constraints of one colour share no body that can move, so four are solved at once.
#include "sim/solver.h"

#include "base/memory.h"
#include "sim/feature.h"
#include "sim/lanes.h"

#include <stdlib.h>
#include <string.h>

enum {
    CROWDED = 31, // The colour for a body that has used the rest. Each constraint has a group to itself.
};

#define SUBSTEP (MN_DT / MNI_SUBSTEPS)
// A contact is a heavily damped spring, at a quarter of the substep rate.
#define STIFFNESS (MN_TAU / 4)
#define DAMPING 10.0f
#define PUSH_RATE (STIFFNESS / (2 * DAMPING + STIFFNESS) / SUBSTEP)
#define SOFTNESS (1 / (1 + STIFFNESS * (2 * DAMPING + STIFFNESS)))

typedef struct {
    uint32_t a[MNI_LANES], b[MNI_LANES];
    mni_lanes nx, ny, per_mass_a, per_mass_b, turn_a, turn_b;
    mni_lanes first_gap, friction, rebound, push, grip, hardest, gap, normal_mass, tangent_mass;
} group;

typedef struct {
    mn_vec2 kick;
    float per_mass, turn; // `turn` is the rim speed that a sideways impulse gives.
    uint32_t colors;
} body_traits;

static struct {
    MNI_ARRAY(mni_lanes) motions; // Velocity x, velocity y, rim.
    MNI_ARRAY(mn_vec2) moved;
    MNI_ARRAY(body_traits) traits;
    uint32_t body_count;
    MNI_ARRAY(group) colors[CROWDED + 1];
    uint32_t constraint_counts[CROWDED + 1];
} solver;

static void free_solver(void) {
    free(solver.motions.items);
    free(solver.moved.items);
    free(solver.traits.items);
    for (int32_t color = 0; color <= CROWDED; color++) {
        free(solver.colors[color].items);
    }
    memset(&solver, 0, sizeof solver);
}

MNI_FEATURE(.close = free_solver)

void mni_solver_begin(uint32_t most_bodies) {
    mni_reserve(&solver.motions, most_bodies + 1);
    mni_reserve(&solver.moved, most_bodies + 1);
    mni_reserve(&solver.traits, most_bodies + 1);
    for (int32_t color = 0; color <= CROWDED; color++) {
        solver.colors[color].count = solver.constraint_counts[color] = 0;
    }
    solver.body_count = 0;
    mni_solver_add_body((mni_solver_body){0});
}

uint32_t mni_solver_add_body(mni_solver_body body) {
    uint32_t index = solver.body_count++;
    solver.motions.items[index] = (mni_lanes){body.velocity.x, body.velocity.y, body.rim, 0};
    solver.moved.items[index] = mn_v2(0, 0);
    solver.traits.items[index] = (body_traits){mn_scale(body.acceleration, SUBSTEP), body.per_mass,
                                               body.rolls ? 2 * body.per_mass : 0, 0};
    return index;
}

mni_constraint_id mni_solver_add(const mni_constraint *constraint) {
    body_traits *a = &solver.traits.items[constraint->a], *b = &solver.traits.items[constraint->b];
    uint32_t color = (uint32_t)__builtin_ctz(~(a->colors | b->colors) | 1u << CROWDED);
    a->colors |= (uint32_t)(a->per_mass > 0) << color;
    b->colors |= (uint32_t)(b->per_mass > 0) << color;
    uint32_t index = solver.constraint_counts[color], lane = index % MNI_LANES;
    solver.constraint_counts[color] += color == CROWDED ? MNI_LANES : 1;
    if (index / MNI_LANES == solver.colors[color].capacity) {
        mni_reserve(&solver.colors[color], index / MNI_LANES + 1);
    }
    group *g = &solver.colors[color].items[index / MNI_LANES];
    if (color == CROWDED) {
        *g = (group){0};
    }
    g->a[lane] = constraint->a;
    g->b[lane] = constraint->b;
    g->nx[lane] = constraint->normal.x;
    g->ny[lane] = constraint->normal.y;
    g->per_mass_a[lane] = a->per_mass;
    g->per_mass_b[lane] = b->per_mass;
    g->turn_a[lane] = a->turn;
    g->turn_b[lane] = b->turn;
    g->push[lane] = constraint->push;
    g->grip[lane] = constraint->grip;
    g->first_gap[lane] = constraint->gap;
    g->friction[lane] = constraint->friction;
    g->rebound[lane] = constraint->rebound;
    return (mni_constraint_id){color, index};
}

// The motions of a group's bodies: x, y and rim, with a lane for each constraint.
typedef struct {
    mni_lanes a[MNI_LANES], b[MNI_LANES];
} ends;

#define INLINE __attribute__((always_inline)) static inline

INLINE ends gather(const group *g, const mni_lanes *motions) {
    ends e = {{motions[g->a[0]], motions[g->a[1]], motions[g->a[2]], motions[g->a[3]]},
              {motions[g->b[0]], motions[g->b[1]], motions[g->b[2]], motions[g->b[3]]}};
    mni_transpose(e.a);
    mni_transpose(e.b);
    e.a[3] = e.b[3] = mni_splat(0);
    return e;
}

INLINE void scatter(const group *g, mni_lanes *motions, ends e) {
    mni_transpose(e.a);
    mni_transpose(e.b);
    for (int32_t lane = 0; lane < MNI_LANES; lane++) {
        motions[g->a[lane]] = e.a[lane];
        motions[g->b[lane]] = e.b[lane];
    }
}

INLINE void apply(const group *g, ends *e, mni_lanes push, mni_lanes grip) {
    mni_lanes x = g->nx * push - g->ny * grip, y = g->ny * push + g->nx * grip;
    e->a[0] -= x * g->per_mass_a;
    e->a[1] -= y * g->per_mass_a;
    e->a[2] -= grip * g->turn_a;
    e->b[0] += x * g->per_mass_b;
    e->b[1] += y * g->per_mass_b;
    e->b[2] -= grip * g->turn_b;
}

INLINE mni_lanes parting_speed(const group *g, const ends *e) {
    return (e->b[0] - e->a[0]) * g->nx + (e->b[1] - e->a[1]) * g->ny;
}

// With no torque from a push, the push and the grip do not affect each other's speed.
INLINE void solve(group *g, mni_lanes *motions, bool separates) {
    ends e = gather(g, motions);
    mni_lanes zero = mni_splat(0), bias = mni_lanes_max(g->gap, zero) * (1 / SUBSTEP);
    mni_lanes softness = zero;
    if (separates) {
        bias += mni_lanes_min(g->gap, zero) * PUSH_RATE;
        softness = mni_select((g->gap < 0) & (g->per_mass_a * g->per_mass_b > 0), mni_splat(SOFTNESS), zero);
    }
    mni_lanes push =
        mni_lanes_max((g->push - (parting_speed(g, &e) + bias) * g->normal_mass) * (1 - softness), zero);
    mni_lanes slip = (e.b[1] - e.a[1]) * g->nx - (e.b[0] - e.a[0]) * g->ny - (e.a[2] + e.b[2]);
    mni_lanes limit = g->friction * push;
    mni_lanes grip = mni_lanes_min(mni_lanes_max(g->grip - slip * g->tangent_mass, -limit), limit);
    apply(g, &e, push - g->push, grip - g->grip);
    g->push = push;
    g->grip = grip;
    g->hardest = mni_lanes_max(g->hardest, push);
    scatter(g, motions, e);
}

INLINE void measure(group *g, const mn_vec2 *moved) {
    mni_lanes x, y;
    for (int32_t lane = 0; lane < MNI_LANES; lane++) {
        x[lane] = moved[g->b[lane]].x - moved[g->a[lane]].x;
        y[lane] = moved[g->b[lane]].y - moved[g->a[lane]].y;
    }
    g->gap = g->first_gap + (x * g->nx + y * g->ny);
}

INLINE void start_warm(const group *g, mni_lanes *motions) {
    ends e = gather(g, motions);
    apply(g, &e, g->push, g->grip);
    scatter(g, motions, e);
}

INLINE void rebound(group *g, mni_lanes *motions) {
    mni_lane_mask hit = (g->rebound > 0) & (g->hardest > 0);
    if (mni_lane_bits(hit)) {
        ends e = gather(g, motions);
        mni_lanes zero = mni_splat(0), push = (g->rebound - parting_speed(g, &e)) * g->normal_mass;
        apply(g, &e, mni_select(hit, mni_lanes_max(push, zero), zero), zero);
        scatter(g, motions, e);
        g->push = mni_select(hit, zero, g->push);
        g->grip = mni_select(hit, zero, g->grip);
    }
}

INLINE void prepare(group *g) {
    mni_lanes per_mass = g->per_mass_a + g->per_mass_b, zero = mni_splat(0);
    per_mass = mni_select(per_mass > 0, per_mass, mni_splat(1));
    g->normal_mass = 1 / per_mass;
    g->tangent_mass = 1 / (per_mass + g->turn_a + g->turn_b);
    g->gap = g->first_gap;
    g->hardest = zero;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name being declared.
#define EACH_GROUP(g)                                                                                        \
    for (int32_t color = 0; color <= CROWDED; color++)                                                       \
        for (group *g = solver.colors[color].items, *end = g ? g + solver.colors[color].count : g; g != end; \
             g++)
// NOLINTEND(bugprone-macro-parentheses)

void mni_solver_run(void) {
    for (int32_t color = 0; color < CROWDED; color++) {
        // Spare lanes join the walls to themselves.
        for (uint32_t *count = &solver.constraint_counts[color]; *count % MNI_LANES; ++*count) {
            float *lane = (float *)&solver.colors[color].items[*count / MNI_LANES] + *count % MNI_LANES;
            for (size_t field = 0; field < sizeof(group) / sizeof(mni_lanes); field++) {
                memset(lane + field * MNI_LANES, 0, sizeof *lane);
            }
        }
    }
    for (int32_t color = 0; color <= CROWDED; color++) {
        solver.colors[color].count = solver.constraint_counts[color] / MNI_LANES;
    }
    mni_lanes *motions = solver.motions.items;
    mn_vec2 *moved = solver.moved.items;
    for (int32_t substep = 0; substep < MNI_SUBSTEPS; substep++) {
        for (uint32_t i = 0; i < solver.body_count; i++) {
            motions[i] += (mni_lanes){solver.traits.items[i].kick.x, solver.traits.items[i].kick.y, 0, 0};
        }
        EACH_GROUP(g) {
            if (substep == 0) {
                prepare(g);
            }
            start_warm(g, motions);
        }
        EACH_GROUP(g) {
            solve(g, motions, true);
        }
        for (uint32_t i = 0; i < solver.body_count; i++) {
            moved[i] = mn_add(moved[i], mn_scale(mn_v2(motions[i][0], motions[i][1]), SUBSTEP));
        }
        EACH_GROUP(g) {
            measure(g, moved);
            solve(g, motions, false);
        }
    }
    EACH_GROUP(g) {
        rebound(g, motions);
    }
}

mni_impulse mni_solver_impulse(mni_constraint_id id) {
    const group *g = &solver.colors[id.color].items[id.index / MNI_LANES];
    uint32_t lane = id.index % MNI_LANES;
    return (mni_impulse){g->push[lane], g->grip[lane], g->hardest[lane] > 0};
}

mni_solved_body mni_solver_body_after(uint32_t index) {
    mni_lanes motion = solver.motions.items[index];
    return (mni_solved_body){{motion[0], motion[1]}, solver.moved.items[index], motion[2]};
}
