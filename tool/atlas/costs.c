#include "costs.h"

#include <string.h>

enum {
    WORST_ODD_STEP = 8 * ATLAS_PIXEL,
    SPAN_PADDING = 16
};

/// Lets each span end with a piece of length `side`. The inner loop is a run of 16-bit minimums, which
/// compilers turn into vector code; doubling the side stands for using it many times.
static void span_with(int16_t *span, int32_t side, int32_t cost) {
    int16_t before[ATLAS_REACH + SPAN_PADDING];
    for (; side <= ATLAS_REACH && cost < span[side]; side *= 2, cost *= 2) {
        memcpy(before, span, sizeof before);
        for (int32_t start = 0; start + side <= ATLAS_REACH; start += SPAN_PADDING) {
            for (int32_t i = 0; i < SPAN_PADDING; i++) {
                int16_t with = (int16_t)(before[start + i] + cost), without = span[start + side + i];
                span[start + side + i] = (int16_t)(with < without ? with : without);
            }
        }
    }
}

/// Finds the cheapest way to span each length with pieces end to end. A pixel left over costs a pixel, and a
/// piece costs more the less there is with that side. `supply` is, for each side, the sum of the other sides.
static void find_spans(int16_t *span, const int64_t *supply, int64_t scale, const atlas_weights *weights) {
    for (int32_t length = 0; length < ATLAS_REACH + SPAN_PADDING; length++) {
        span[length] = (int16_t)(length * ATLAS_PIXEL);
    }
    int64_t plenty = weights->plenty * scale / ATLAS_ONE + 1;
    for (int32_t side = 1; side < ATLAS_REACH; side++) {
        if (supply[side]) {
            span_with(span, side,
                      1 + (int32_t)(plenty * weights->scarcity * ATLAS_PIXEL / ATLAS_ONE /
                                    (plenty + supply[side])));
        }
    }
    for (int32_t length = ATLAS_REACH / 2; length < ATLAS_REACH; length++) {
        span[ATLAS_REACH] = (int16_t)atlas_min(span[ATLAS_REACH], span[length]);
    }
}

int32_t atlas_estimate_costs(atlas_costs *costs, const atlas_stock *stock, const atlas_weights *weights,
                             const uint64_t *left, const int32_t *counters) {
    int64_t widths[ATLAS_REACH + 1] = {0}, heights[ATLAS_REACH + 1] = {0}, area = 0, sides = 0;
    for (int32_t i = 0; i < stock->shape_count; i++) {
        if (!atlas_set_has(left, i)) {
            continue;
        }
        atlas_shape shape = stock->shapes[i];
        int64_t count = shape.counter < 0 ? 1 : counters[shape.counter];
        widths[atlas_min(shape.width, ATLAS_REACH)] += count * shape.height;
        heights[atlas_min(shape.height, ATLAS_REACH)] += count * shape.width;
        if (i % 2 == 0) {
            area += count * shape.width * shape.height;
            sides += count * (shape.width + shape.height);
        }
    }
    int64_t scale = sides ? 2 * area / sides : 1;
    int16_t across[ATLAS_REACH + SPAN_PADDING], upright[ATLAS_REACH + SPAN_PADDING];
    const int16_t *up = stock->pool->rotate ? across : upright;
    find_spans(across, widths, scale, weights);
    if (!stock->pool->rotate) {
        find_spans(upright, heights, scale, weights);
    }

    for (int32_t length = 0; length <= ATLAS_REACH; length++) {
        int64_t step = weights->step * scale + weights->step_height * atlas_clamp(length, 0, 4 * scale);
        int64_t oddness = weights->odd_step * scale * atlas_min(up[length], WORST_ODD_STEP);
        int64_t bridged = weights->low_step * scale * length * ATLAS_PIXEL;
        costs->step[length] = (int32_t)(atlas_clamp(step * ATLAS_PIXEL + oddness, 0, bridged) / ATLAS_ONE);
        costs->gap[length] = across[length] * weights->gap / ATLAS_ONE;
        costs->headroom[length] = up[length] * weights->headroom / ATLAS_ONE;
    }
    costs->snug = 1 + (int32_t)(weights->snug * scale / ATLAS_ONE);
    costs->gap_depth = (int32_t)(weights->gap_depth * scale / ATLAS_ONE);
    return 16 + stock->shape_count / 64;
}
