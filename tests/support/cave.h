// Grids for tests of bodies and routes, and geometry to check them by that shares no code with the engine.
#pragma once

#include <minnow.h>

enum {
    CAVE_CELL = 16,
    CAVE_SIDE = 24
};

/// Each kind has the shape of the same number.
typedef MN_GRID(CAVE_SIDE, CAVE_SIDE) cave;

/// Rows of # for a wall, - for a ledge, / and \ for slopes, and r R L l for ramps. A space ends a row.
void cave_draw(cave *level, const char *rows);
/// Random walls, in a one-cell border.
void cave_scatter(cave *level, mn_rng *rng, float density, bool slopes);
/// How far a body is from the nearest wall or slope: negative in an overlap, and at most a cell.
double cave_clearance(const cave *level, const mn_body *body);
/// Kinetic, rotational and potential energy, for each unit of mass.
double energy_of(const mn_body *body, mn_vec2 gravity);

/// Fires bodies through random grids, and fails on an escape, an overlap, a NaN or a gain of energy.
void cave_shoot(uint64_t seed, int32_t shots);
