// Fills one box of a fixed size, a piece at a time, keeping only the best few partial packings at each depth.
#ifndef ATLAS_BEAM_H
#define ATLAS_BEAM_H

#include "stock.h"

typedef struct {
    const atlas_stock *stock;
    const atlas_weights *weights;
    atlas_size box;
    int32_t breadth;              ///< How many partial packings are kept.
    int64_t most_trapped;         ///< One that has wasted more area is dropped.
    const atlas_placement *start; ///< Optional: the beginning of an earlier layout, to build on.
    int32_t start_count;
} atlas_beam_plan;

/// Replaces `layout` by the fullest one found, and adds to `steps`. False when out of memory.
bool atlas_run_beam(const atlas_beam_plan *plan, atlas_layout *layout, int64_t *steps);

#endif
