// The search runs in rounds of attempts. Those of one round share nothing, so threads cannot change the
// result.
#ifndef ATLAS_ATTEMPT_H
#define ATLAS_ATTEMPT_H

#include "beam.h"

/// Lasts for one call of `atlas_pack`.
typedef struct {
    const atlas_options *options;
    int32_t max_size;
    int64_t effort, steps;
    uint64_t attempts_made; ///< Seeds the next one.
    bool out_of_memory;
} atlas_search;

typedef struct {
    // What the caller asks for.
    const atlas_search *search;
    const atlas_pool *pool;
    atlas_size box;       ///< For `atlas_try_box`.
    int64_t most_trapped; ///< For `atlas_try_box`.
    int64_t area_to_beat; ///< For attempts that choose their own box.
    int64_t likely_waste; ///< For the same; they replace it with what they met.
    int32_t breadth;
    // Set up for the attempt.
    uint64_t random;
    atlas_weights weights;
    atlas_stock stock;
    // What it gives back.
    atlas_layout layout;
    int64_t steps;
    bool out_of_memory;
} atlas_attempt;

enum {
    ATLAS_MOST_ATTEMPTS = 8,
    ATLAS_MOST_BREADTH = 1024
};

typedef struct {
    atlas_attempt attempts[ATLAS_MOST_ATTEMPTS];
    int32_t count;
    void (*work)(atlas_attempt *attempt);
} atlas_round;

/// Has `work` done on copies of `request`, each with weights of its own. The caller frees their layouts.
void atlas_run_round(atlas_search *search, atlas_round *round, const atlas_attempt *request,
                     void (*work)(atlas_attempt *attempt));

/// Replaces `layout` with one pass that always builds on the lowest ledge, and so leaves the skyline low.
void atlas_run_greedy(atlas_search *search, const atlas_pool *pool, atlas_size box, atlas_layout *layout);

/// Runs one beam in the attempt's box.
void atlas_try_box(atlas_attempt *attempt);

/// How many attempts make a round.
int32_t atlas_round_size(const atlas_search *search);

/// From 0 up to but not including `limit`.
int64_t atlas_random(atlas_attempt *attempt, int64_t limit);

/// `value`, multiplied or divided by up to 1 + `spread` / 256.
int64_t atlas_vary(atlas_attempt *attempt, int64_t value, int32_t spread);

#endif
