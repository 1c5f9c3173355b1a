// Works out the impulses among bodies that press on each other: soft contacts in four substeps, started
// from the last step's impulses, and then relaxed so that pushing an overlap apart leaves no speed.
#pragma once

#include "minnow/maths.h"

enum {
    MNI_SUBSTEPS = 4,
    MNI_WALLS = 0, // The index of the solver body that stands for the grid.
};

typedef struct {
    mn_vec2 velocity, acceleration;
    float rim;      // Spin times radius.
    float per_mass; // 0 for what cannot be pushed.
    bool rolls;
} mni_solver_body;

typedef struct {
    uint32_t a, b;
    mn_vec2 normal; // From `a` to `b`.
    float gap, friction;
    float rebound;    // The speed at which they part, if they hit.
    float push, grip; // In the last step's last substep.
} mni_constraint;

/// Where a constraint is kept.
typedef struct {
    uint32_t color, index;
} mni_constraint_id;

typedef struct {
    float push, grip; // To start the next step from.
    bool pressed;     // At any time in the step.
} mni_impulse;

typedef struct {
    mn_vec2 velocity, moved;
    float rim;
} mni_solved_body;

/// Starts a step with at most this many bodies.
void mni_solver_begin(uint32_t most_bodies);
uint32_t mni_solver_add_body(mni_solver_body body);
mni_constraint_id mni_solver_add(const mni_constraint *constraint);
void mni_solver_run(void);
mni_impulse mni_solver_impulse(mni_constraint_id id);
mni_solved_body mni_solver_body_after(uint32_t index);
