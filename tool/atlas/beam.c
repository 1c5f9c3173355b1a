#include "beam.h"

#include "moves.h"

#include <stdlib.h>

/// A move that was kept. Following `previous` from a state's last move gives its layout.
typedef struct {
    int32_t previous, shape;
    uint16_t x, y;
} footprint;

typedef struct {
    const atlas_beam_plan *plan;
    atlas_rules rules;
    atlas_shortlist shortlist;
    unsigned char *parents,
        *children; ///< States, `stride` bytes apart. Half of the room is for flooded copies.
    size_t stride;
    int32_t parent_count;
    footprint *trail;
    int32_t trail_count, trail_capacity;
    int32_t depth, start_count;
    int64_t steps;
    struct {
        int64_t placed_area, trapped_area, score;
        int32_t last_move, depth;
    } fullest;
} beam;

static atlas_state *state_at(const beam *run, unsigned char *states, int32_t index) {
    return (atlas_state *)(states + (size_t)index * run->stride);
}

static bool allocate(beam *run) {
    const atlas_beam_plan *plan = run->plan;
    size_t breadth = (size_t)plan->breadth, seen_count = 64;
    while (seen_count < 8 * breadth) {
        seen_count *= 2;
    }
    int32_t most_ledges = atlas_min(2 * plan->stock->pool->piece_count, plan->box.width) + 1;
    run->stride = (atlas_state_bytes(plan->stock, most_ledges) + 63) / 64 * 64;
    run->parents = malloc(2 * breadth * run->stride);
    run->children = malloc(2 * breadth * run->stride);
    run->shortlist = (atlas_shortlist){.heap = calloc(breadth, sizeof(atlas_move)),
                                       .capacity = plan->breadth,
                                       .seen = calloc(seen_count, sizeof(uint64_t)),
                                       .seen_mask = seen_count - 1};
    return run->parents && run->children && run->shortlist.heap && run->shortlist.seen;
}

static bool lengthen_trail(beam *run) {
    if (run->trail_count + run->plan->breadth <= run->trail_capacity) {
        return true;
    }
    if (run->trail_capacity > INT32_MAX / 4) {
        return false;
    }
    run->trail_capacity = 2 * run->trail_capacity + 64 * run->plan->breadth;
    footprint *trail = realloc(run->trail, (size_t)run->trail_capacity * sizeof *trail);
    run->trail = trail ? trail : run->trail;
    return trail != NULL;
}

static void note_if_fullest(beam *run, const atlas_state *state) {
    if (state->placed_area < run->fullest.placed_area ||
        (state->placed_area == run->fullest.placed_area && state->score >= run->fullest.score)) {
        return;
    }
    run->fullest.placed_area = state->placed_area;
    run->fullest.trapped_area = state->trapped_area;
    run->fullest.score = state->score;
    run->fullest.last_move = state->last_move;
    run->fullest.depth = run->depth;
}

/// Works out the costs afresh from what the best state has left, and scores every state by them.
static void update_costs(beam *run) {
    atlas_state *best = state_at(run, run->parents, 0);
    for (int32_t i = 1; i < run->parent_count; i++) {
        if (state_at(run, run->parents, i)->score < best->score) {
            best = state_at(run, run->parents, i);
        }
    }
    run->steps += atlas_estimate_costs(&run->rules.costs, run->rules.stock, run->rules.weights, best->left,
                                       atlas_counters(&run->rules, best));
    for (int32_t i = 0; i < run->parent_count; i++) {
        atlas_assess(&run->rules, state_at(run, run->parents, i));
    }
}

static void shortlist_moves(beam *run) {
    const atlas_rules *rules = &run->rules;
    int64_t cheap_flood =
        (int64_t)rules->costs.step[ATLAS_REACH] * rules->weights->flood / ATLAS_ONE / ATLAS_PIXEL;
    run->shortlist.count = 0;
    run->shortlist.cutoff = INT64_MAX;
    for (int32_t i = 0; i < run->parent_count; i++) {
        atlas_state *state = state_at(run, run->parents, i);
        const atlas_skyline *skyline = atlas_skyline_of(rules, state);
        run->steps += 1 + (skyline->count + rules->stock->words) / 64;
        while (state->valley && state->trapped_area <= run->plan->most_trapped) {
            if (!atlas_offer_moves(rules, state, i, &run->shortlist)) {
                atlas_flood(rules, state);
                continue;
            }
            // A piece might do better to bridge a shallow valley than to go in it.
            const atlas_ledge *valley = &skyline->ledges[state->valley];
            if ((int64_t)atlas_ledge_width(valley) * atlas_ledge_depth(valley) < cheap_flood &&
                run->parent_count < 2 * run->plan->breadth) {
                atlas_state *flooded = state_at(run, run->parents, run->parent_count++);
                atlas_copy_state(rules, flooded, state);
                atlas_flood(rules, flooded);
            }
            break;
        }
    }
}

static void make_moves(beam *run) {
    const atlas_rules *rules = &run->rules;
    run->depth++;
    for (int32_t i = 0; i < run->shortlist.count; i++) {
        // The heap's last moves are among its best, and expanding those first tightens the cutoff soonest.
        const atlas_move *move = &run->shortlist.heap[run->shortlist.count - 1 - i];
        const atlas_shape *shape = &rules->stock->shapes[move->shape];
        atlas_state *child = state_at(run, run->children, i);
        atlas_copy_state(rules, child, state_at(run, run->parents, move->parent));
        atlas_skyline *skyline = atlas_skyline_of(rules, child);
        const atlas_ledge *valley = &skyline->ledges[child->valley];
        uint16_t x = (uint16_t)(move->at_right ? valley[1].x - shape->width : valley->x);
        run->trail[run->trail_count] = (footprint){child->last_move, move->shape, x, valley->y};
        child->last_move = run->trail_count++;
        child->hash = move->hash;
        atlas_take(rules, child, move->shape);
        atlas_raise(skyline, child->valley, shape->width, shape->height, move->at_right);
        atlas_assess(rules, child);
        note_if_fullest(run, child);
    }
    unsigned char *spare = run->parents;
    run->parents = run->children;
    run->children = spare;
    run->parent_count = run->shortlist.count;
}

static bool advance_to_end(beam *run) {
    const atlas_beam_plan *plan = run->plan;
    const atlas_pool *pool = plan->stock->pool;
    while (run->start_count < plan->start_count &&
           plan->start[run->start_count].y + plan->start[run->start_count].height <= plan->box.height) {
        run->start_count++;
    }
    atlas_state *root = state_at(run, run->parents, 0);
    if (!atlas_start_state(&run->rules, root, plan->start, run->start_count)) {
        return false;
    }
    run->parent_count = 1;
    run->depth = run->start_count;
    run->steps = 8 + run->start_count / 16 + (plan->start_count ? plan->box.width / 128 : 0);
    run->fullest.placed_area = -1;
    note_if_fullest(run, root);
    for (int32_t next_update = 0; run->parent_count > 0 && run->depth < pool->piece_count;) {
        if (run->depth >= next_update) {
            update_costs(run);
            next_update =
                run->depth + 1 + atlas_max((pool->piece_count - run->depth) / 8, 200 / plan->breadth);
        }
        if (!lengthen_trail(run)) {
            return false;
        }
        shortlist_moves(run);
        make_moves(run);
    }
    return true;
}

static bool trace_fullest(const beam *run, atlas_layout *layout) {
    atlas_layout found = {.placements = calloc((size_t)run->fullest.depth + 1, sizeof(atlas_placement)),
                          .count = run->fullest.depth,
                          .placed_area = run->fullest.placed_area,
                          .trapped_area = run->fullest.trapped_area};
    if (!found.placements) {
        return false;
    }
    for (int32_t i = found.count - 1, move = run->fullest.last_move; i >= 0; i--) {
        atlas_placement *piece = &found.placements[i];
        if (i < run->start_count) {
            *piece = run->plan->start[i];
        } else {
            footprint step = run->trail[move];
            atlas_shape shape = run->rules.stock->shapes[step.shape];
            *piece = (atlas_placement){step.x, step.y, shape.width, shape.height, shape.kind};
            move = step.previous;
        }
        found.extent.width = atlas_max(found.extent.width, piece->x + piece->width);
        found.extent.height = atlas_max(found.extent.height, piece->y + piece->height);
    }
    atlas_move_layout(layout, &found);
    return true;
}

bool atlas_run_beam(const atlas_beam_plan *plan, atlas_layout *layout, int64_t *steps) {
    beam run = {.plan = plan, .rules = {.stock = plan->stock, .weights = plan->weights, .box = plan->box}};
    bool ok = allocate(&run) && advance_to_end(&run) && trace_fullest(&run, layout);
    *steps += run.steps;
    free(run.parents);
    free(run.children);
    free(run.shortlist.heap);
    free(run.shortlist.seen);
    free(run.trail);
    return ok;
}
