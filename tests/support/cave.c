#include "cave.h"

#include "test.h"

#include <math.h>
#include <string.h>

typedef struct {
    int32_t count;
    mn_vec2 corners[4]; // Clockwise, in cells.
} polygon;

static const polygon polygons[MN_CELL_SHAPE_COUNT] = {
    [MN_CELL_SOLID] = {4, {{0, 0}, {1, 0}, {1, 1}, {0, 1}}},
    [MN_CELL_SLOPE_BOTTOM_RIGHT] = {3, {{1, 0}, {1, 1}, {0, 1}}},
    [MN_CELL_SLOPE_BOTTOM_LEFT] = {3, {{0, 0}, {1, 1}, {0, 1}}},
    [MN_CELL_SLOPE_TOP_RIGHT] = {3, {{0, 0}, {1, 0}, {1, 1}}},
    [MN_CELL_SLOPE_TOP_LEFT] = {3, {{0, 0}, {1, 0}, {0, 1}}},
    [MN_CELL_RAMP_RIGHT_LOW] = {3, {{1, 0.5f}, {1, 1}, {0, 1}}},
    [MN_CELL_RAMP_RIGHT_HIGH] = {4, {{0, 0.5f}, {1, 0}, {1, 1}, {0, 1}}},
    [MN_CELL_RAMP_LEFT_LOW] = {3, {{0, 0.5f}, {1, 1}, {0, 1}}},
    [MN_CELL_RAMP_LEFT_HIGH] = {4, {{0, 0}, {1, 0.5f}, {1, 1}, {0, 1}}},
};

void cave_draw(cave *level, const char *rows) {
    static const char letters[] = ".#-/\\7FrRlL";
    mn_grid_start(level, CAVE_CELL);
    for (int32_t shape = 0; shape < MN_CELL_SHAPE_COUNT; shape++) {
        mn_grid_set_shape(&level->grid, (uint8_t)shape, (mn_cell_shape)shape);
    }
    for (mn_cell cell = {0, 0}; *rows; rows++) {
        if (*rows == ' ') {
            cell = mn_cell_xy(0, cell.y + 1);
        } else {
            level->cells[cell.y][cell.x++] = (uint8_t)(strchr(letters, *rows) - letters);
        }
    }
}

void cave_scatter(cave *level, mn_rng *rng, float density, bool slopes) {
    cave_draw(level, "");
    for (int32_t y = 0; y < CAVE_SIDE; y++) {
        for (int32_t x = 0; x < CAVE_SIDE; x++) {
            bool border = x % (CAVE_SIDE - 1) == 0 || y % (CAVE_SIDE - 1) == 0;
            uint8_t other = (uint8_t)(MN_CELL_ONE_WAY + mn_random_bits(rng) % (MN_CELL_SHAPE_COUNT - 2));
            uint8_t kind = slopes && mn_chance(rng, 0.5f) ? other : MN_CELL_SOLID;
            level->cells[y][x] = border ? MN_CELL_SOLID : mn_chance(rng, density) ? kind : MN_CELL_EMPTY;
        }
    }
}

static float polygon_clearance(const polygon *shape, mn_vec2 at, const mn_body *body) {
    mn_vec2 half = mn_scale(body->size, 0.5f), low = {1e9f, 1e9f}, high = {-1e9f, -1e9f};
    float apart = -1e9f, nearest = 1e9f;
    for (int32_t i = 0; i < shape->count; i++) {
        mn_vec2 a = mn_sub(mn_scale(shape->corners[i], CAVE_CELL), at);
        mn_vec2 side = mn_sub(mn_sub(mn_scale(shape->corners[(i + 1) % shape->count], CAVE_CELL), at), a);
        mn_vec2 out = mn_normalize(mn_v2(side.y, -side.x));
        apart = fmaxf(apart, -mn_dot(a, out) - half.x * fabsf(out.x) - half.y * fabsf(out.y));
        float along = mn_clamp(-mn_dot(a, side) / mn_dot(side, side), 0, 1);
        nearest = fminf(nearest, mn_length(mn_add(a, mn_scale(side, along))));
        low = mn_v2(fminf(low.x, a.x), fminf(low.y, a.y));
        high = mn_v2(fmaxf(high.x, a.x), fmaxf(high.y, a.y));
    }
    if (body->radius > 0) {
        return (apart < 0 ? apart : nearest) - body->radius;
    }
    return fmaxf(apart, fmaxf(fmaxf(low.x, -high.x) - half.x, fmaxf(low.y, -high.y) - half.y));
}

double cave_clearance(const cave *level, const mn_body *body) {
    mn_rect reach = mn_rect_grow(mn_body_bounds(body), CAVE_CELL / 4.0f);
    float least = CAVE_CELL / 4.0f;
    for (int32_t y = (int32_t)fmaxf(reach.y / CAVE_CELL, 0);
         y < CAVE_SIDE && (float)y * CAVE_CELL < reach.y + reach.height; y++) {
        for (int32_t x = (int32_t)fmaxf(reach.x / CAVE_CELL, 0);
             x < CAVE_SIDE && (float)x * CAVE_CELL < reach.x + reach.width; x++) {
            const polygon *shape = &polygons[level->cells[y][x]];
            mn_vec2 at = mn_sub(body->position, mn_v2((float)x * CAVE_CELL, (float)y * CAVE_CELL));
            least = shape->count ? fminf(least, polygon_clearance(shape, at, body)) : least;
        }
    }
    return least;
}

double energy_of(const mn_body *body, mn_vec2 gravity) {
    double rim = (double)body->spin * body->radius, x = body->velocity.x, y = body->velocity.y;
    return (x * x + y * y) / 2 + rim * rim / 4 - (double)gravity.x * body->position.x -
           (double)gravity.y * body->position.y;
}

// Cells that share a side are in one room, so a diagonal crack joins none.
static void number_rooms(const cave *level, int32_t *rooms) {
    const uint8_t *cells = (const uint8_t *)level->cells;
    int32_t waiting[CAVE_SIDE * CAVE_SIDE], steps[] = {1, -1, CAVE_SIDE, -CAVE_SIDE};
    memset(rooms, 0, sizeof waiting);
    for (int32_t first = 0; first < CAVE_SIDE * CAVE_SIDE; first++) {
        int32_t count = 0;
        if (!rooms[first] && cells[first] != MN_CELL_SOLID) {
            rooms[first] = waiting[count++] = first;
        }
        while (count) {
            int32_t from = waiting[--count];
            for (int32_t i = 0; i < 4; i++) {
                if (!rooms[from + steps[i]] && cells[from + steps[i]] != MN_CELL_SOLID) {
                    rooms[waiting[count++] = from + steps[i]] = first;
                }
            }
        }
    }
}

static int32_t room_of(const int32_t *rooms, mn_vec2 at) {
    bool inside = mn_rect_contains(mn_rect_at(0, 0, CAVE_SIDE * CAVE_CELL, CAVE_SIDE * CAVE_CELL), at);
    return inside ? rooms[(int32_t)(at.y / CAVE_CELL) * CAVE_SIDE + (int32_t)(at.x / CAVE_CELL)] : 0;
}

static mn_body random_body(const cave *level, mn_rng *rng) {
    mn_body body;
    do {
        float largest = mn_chance(rng, 0.1f) ? 24 : 8;
        mn_vec2 size = mn_random_point(rng, mn_rect_at(0.5f, 0.5f, largest, largest));
        mn_vec2 at = mn_random_point(rng, mn_rect_at(16, 16, 22 * CAVE_CELL, 22 * CAVE_CELL));
        body = mn_chance(rng, 0.7f) ? mn_circle_body(at, size.x) : mn_box_body(at, mn_scale(size, 2));
    } while (cave_clearance(level, &body) < 0);
    float speed = mn_exp2(mn_random(rng, 2, 15));
    // Straight along an axis or a diagonal is how a body finds a crack.
    float angle =
        mn_chance(rng, 0.2f) ? (float)(mn_random_bits(rng) % 8) * MN_PI / 4 : mn_random(rng, 0, MN_TAU);
    body.velocity = mn_scale(mn_direction(angle), speed);
    body.spin = mn_random(rng, -20, 20);
    body.bounce = mn_clamp(mn_random(rng, -0.3f, 1.3f), 0, 1);
    body.friction = mn_max(mn_random(rng, -0.5f, 1.5f), 0);
    return body;
}

void cave_shoot(uint64_t seed, int32_t shots) {
    mn_rng rng = mn_rng_seeded(seed);
    static cave level;
    int32_t rooms[CAVE_SIDE * CAVE_SIDE], hits = 0;
    for (int32_t shot = 0; shot < shots; shot++) {
        if (shot % 200 == 0) {
            cave_scatter(&level, &rng, mn_random(&rng, 0.05f, 0.5f), shot % 400);
            number_rooms(&level, rooms);
        }
        mn_body body = random_body(&level, &rng);
        float strength = mn_max(mn_random(&rng, -500, 3000), 0);
        mn_vec2 gravity = mn_scale(mn_random_direction(&rng), strength);
        int32_t room = room_of(rooms, body.position);
        for (int32_t tick = 0; tick < 12; tick++) {
            double before = energy_of(&body, gravity);
            // Rounding, and being lifted out of an overlap of a 256th of a cell.
            double allowed = 1e-5 * energy_of(&body, mn_v2(0, 0)) + strength * CAVE_CELL / 256.0 + 1e-2;
            mn_move_body(&body, &level.grid, gravity);
            hits += body.hit.speed > 0;
            double gain = energy_of(&body, gravity) - before, clearance = cave_clearance(&level, &body);
            if (!(gain <= allowed) || room_of(rooms, body.position) != room ||
                clearance < -CAVE_CELL / 100.0) {
                print_error("shot %d, tick %d: gained %g of %g allowed, clearance %g, radius %g\n", shot,
                            tick, gain, allowed, clearance, body.radius);
                assert_true(false);
            }
        }
    }
    assert_true(hits > shots);
}
