// One partial packing: a skyline, the pieces that are left, and a score. Lower scores are better.
#ifndef ATLAS_STATE_H
#define ATLAS_STATE_H

#include "costs.h"
#include "skyline.h"

/// What all the states of one beam share.
typedef struct {
    const atlas_stock *stock;
    const atlas_weights *weights;
    atlas_size box;
    atlas_costs costs;
} atlas_rules;

typedef struct {
    int64_t placed_area, trapped_area;
    int64_t earned; ///< The prices of the pieces placed.
    int64_t score;  ///< Trapped waste, plus what the skyline costs, less what was earned.
    uint64_t hash;  ///< The same however this skyline and these pieces were reached.
    int32_t valley; ///< The ledge to build on next; 0 once the box is full.
    int32_t last_move;
    uint64_t left[]; ///< The set of shapes not used up. The counters follow, then the skyline.
} atlas_state;

static inline int32_t *atlas_counters(const atlas_rules *rules, atlas_state *state) {
    return (int32_t *)(state->left + rules->stock->words);
}

static inline atlas_skyline *atlas_skyline_of(const atlas_rules *rules, atlas_state *state) {
    return (atlas_skyline *)(atlas_counters(rules, state) + rules->stock->counter_count);
}

static inline size_t atlas_state_bytes(const atlas_stock *stock, int32_t ledge_count) {
    return sizeof(atlas_state) + (size_t)stock->words * sizeof(uint64_t) +
           (size_t)stock->counter_count * sizeof(int32_t) + atlas_skyline_bytes(ledge_count);
}

static inline void atlas_copy_state(const atlas_rules *rules, atlas_state *to, atlas_state *from) {
    memcpy(to, from, atlas_state_bytes(rules->stock, atlas_skyline_of(rules, from)->count));
}

/// Adds up over blocks to a hash of the outline that they make.
static inline uint64_t atlas_block_hash(int32_t x, int32_t width, int32_t height) {
    return (atlas_scramble((uint64_t)x + (uint64_t)width) - atlas_scramble((uint64_t)x)) * (uint64_t)height;
}

/// Takes one piece out of what is left.
static inline void atlas_take(const atlas_rules *rules, atlas_state *state, int32_t shape_index) {
    const atlas_shape *shape = &rules->stock->shapes[shape_index];
    if (shape->counter < 0 || --atlas_counters(rules, state)[shape->counter] == 0) {
        state->left[shape_index >> 6] &= ~(UINT64_C(3) << (shape_index & 62));
    }
    state->earned += shape->price;
    state->placed_area += (int64_t)shape->width * shape->height;
}

/// Starts from the first `count` of `placements`, which must stand as a skyline. False when out of memory.
bool atlas_start_state(const atlas_rules *rules, atlas_state *state, const atlas_placement *placements,
                       int32_t count);

/// Scores the state and picks its next valley.
void atlas_assess(const atlas_rules *rules, atlas_state *state);

/// Gives up the valley as waste, to the height of its lower neighbour.
void atlas_flood(const atlas_rules *rules, atlas_state *state);

#endif
