// The waste to expect from each feature of a skyline, given the pieces that are left.
#ifndef ATLAS_COSTS_H
#define ATLAS_COSTS_H

#include "stock.h"

/// Any greater length costs the same as this one.
enum {
    ATLAS_REACH = 512
};

typedef struct {
    int32_t step[ATLAS_REACH + 1];     ///< By its height.
    int32_t gap[ATLAS_REACH + 1];      ///< By a valley's width, for each pixel of its depth.
    int32_t headroom[ATLAS_REACH + 1]; ///< By the room above a ledge, for each pixel of its width.
    int32_t gap_depth;                 ///< A deeper valley costs no more.
    int32_t snug;                      ///< A piece this close to a length nearly matches it.
} atlas_costs;

/// `left` is the set of shapes not yet used up. Returns the work done, in search steps.
int32_t atlas_estimate_costs(atlas_costs *costs, const atlas_stock *stock, const atlas_weights *weights,
                             const uint64_t *left, const int32_t *counters);

static inline int64_t atlas_step_cost(const atlas_costs *costs, int32_t rise) {
    return costs->step[atlas_min(rise < 0 ? -rise : rise, ATLAS_REACH)];
}

/// Nothing unless `depth` is positive.
static inline int64_t atlas_gap_cost(const atlas_costs *costs, int32_t width, int32_t depth) {
    return (int64_t)costs->gap[atlas_min(width, ATLAS_REACH)] *
           atlas_min(atlas_max(depth, 0), costs->gap_depth);
}

static inline int64_t atlas_headroom_cost(const atlas_costs *costs, int32_t width, int32_t room) {
    return (int64_t)costs->headroom[atlas_min(room, ATLAS_REACH)] * width;
}

#endif
