#include "state.h"

#include <stdlib.h>

bool atlas_start_state(const atlas_rules *rules, atlas_state *state, const atlas_placement *placements,
                       int32_t count) {
    const atlas_stock *stock = rules->stock;
    uint16_t *columns = calloc(count ? (size_t)rules->box.width : 1, sizeof *columns);
    if (!columns) {
        return false;
    }
    memset(state, 0, atlas_state_bytes(stock, 1));
    state->last_move = -1;
    for (int32_t i = 0; i < stock->shape_count; i++) {
        if (atlas_shape_exists(stock, i)) {
            atlas_set_add(state->left, i);
        }
        if (stock->shapes[i].counter >= 0) {
            atlas_counters(rules, state)[stock->shapes[i].counter] =
                stock->pool->kinds[stock->shapes[i].kind].count;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        atlas_placement piece = placements[i];
        atlas_take(rules, state, stock->shape_of_kind[piece.kind]);
        for (int32_t x = piece.x; x < piece.x + piece.width; x++) {
            columns[x] = (uint16_t)(piece.y + piece.height);
        }
    }
    atlas_skyline *skyline = atlas_skyline_of(rules, state);
    skyline->ledges[0] = (atlas_ledge){0, (uint16_t)rules->box.height};
    for (int32_t x = 0; x < (count ? rules->box.width : 1); x++) {
        state->trapped_area += columns[x];
        if (x == 0 || columns[x] != columns[x - 1]) {
            skyline->ledges[++skyline->count] = (atlas_ledge){(uint16_t)x, columns[x]};
        }
    }
    skyline->ledges[skyline->count + 1] =
        (atlas_ledge){(uint16_t)rules->box.width, (uint16_t)rules->box.height};
    state->trapped_area -= state->placed_area;
    free(columns);
    return true;
}

void atlas_assess(const atlas_rules *rules, atlas_state *state) {
    const atlas_skyline *skyline = atlas_skyline_of(rules, state);
    const atlas_costs *costs = &rules->costs;
    int32_t top = rules->box.height, narrow_first = rules->weights->narrow_first / ATLAS_PIXEL;
    int64_t expected = atlas_step_cost(costs, top - skyline->ledges[skyline->count].y);
    int64_t most_urgent = INT64_MAX;
    for (int32_t i = 1; i <= skyline->count; i++) {
        const atlas_ledge *ledge = &skyline->ledges[i];
        int32_t width = atlas_ledge_width(ledge), depth = atlas_ledge_depth(ledge);
        expected += atlas_step_cost(costs, ledge[-1].y - ledge->y) + atlas_gap_cost(costs, width, depth) +
                    atlas_headroom_cost(costs, width, top - ledge->y);
        // One minimum finds the valley and its index, with no branch to mispredict.
        int64_t urgency = ((int64_t)ledge->y * ATLAS_PIXEL + (int64_t)width * narrow_first) << 16 | i;
        urgency |= -(int64_t)(depth <= 0) & INT64_MAX;
        most_urgent = urgency < most_urgent ? urgency : most_urgent;
    }
    state->valley = most_urgent == INT64_MAX ? 0 : (int32_t)(most_urgent & 0xFFFF);
    state->score = state->trapped_area * ATLAS_PIXEL + expected - state->earned;
}

void atlas_flood(const atlas_rules *rules, atlas_state *state) {
    atlas_skyline *skyline = atlas_skyline_of(rules, state);
    const atlas_ledge *valley = &skyline->ledges[state->valley];
    int32_t width = atlas_ledge_width(valley), depth = atlas_ledge_depth(valley);
    state->trapped_area += (int64_t)width * depth;
    state->hash += atlas_block_hash(valley->x, width, depth);
    atlas_raise(skyline, state->valley, width, depth, false);
    atlas_assess(rules, state);
}
