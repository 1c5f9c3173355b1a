// How the search judges a partial packing. Every score is an area of waste, real or expected, in sixteenths
// of a pixel. Each weight here is in 256ths. They were fitted together by an evolution strategy, on game art
// and on random rectangles; each attempt then strays from them at random, since no one setting suits every
// set.
#ifndef ATLAS_WEIGHTS_H
#define ATLAS_WEIGHTS_H

#include <stdint.h>

enum {
    ATLAS_PIXEL = 16,
    ATLAS_ONE = 256
};

typedef struct {
    // A piece's price is the waste it would cause if left until later. Placing it earns that back.
    int32_t long_side, short_side, area;
    // The charge for a step in the skyline: for being there, for its height, for being hard to level.
    int32_t step, step_height, odd_step;
    int32_t low_step; ///< The most that a step costs, for each pixel of its height.
    // Charges for a valley, and for the room under the top of the page, that the pieces left cannot span.
    int32_t gap, gap_depth, headroom;
    // The cost of spanning with a side that few pieces have, and how many pieces count as plenty.
    int32_t scarcity, plenty;
    int32_t narrow_first; ///< How far a narrow valley goes before a low one.
    int32_t choices;      ///< How many pieces that match no edge are tried in a valley.
    int32_t snug;         ///< How close to the size of a valley is nearly a match, in typical sides.
    int32_t flood;        ///< The most waste that is worth trying to save a step, in steps.
} atlas_weights;

#endif
