// Finds and scores the pieces that could go in a state's valley, without making the states they lead to.
#ifndef ATLAS_MOVES_H
#define ATLAS_MOVES_H

#include "state.h"

typedef struct {
    int64_t score;
    uint64_t hash;
    int32_t parent, shape;
    bool at_right;
} atlas_move;

/// The best distinct moves offered so far.
typedef struct {
    atlas_move *heap; ///< The worst is first.
    int32_t count, capacity;
    int64_t cutoff; ///< A move must score below this to get in.
    uint64_t *seen; ///< Recent hashes.
    uint64_t seen_mask;
} atlas_shortlist;

/// Offers the promising moves from `state`, which is number `parent`. False if nothing fits in its valley.
bool atlas_offer_moves(const atlas_rules *rules, atlas_state *state, int32_t parent,
                       atlas_shortlist *shortlist);

#endif
