// Sorts the rectangles from left to right, deals them into level bands, and sweeps along each band.
#include "sim/broad_phase.h"

#include "base/arena.h"
#include "base/memory.h"
#include "sim/feature.h"
#include "sim/grid.h"
#include "sim/lanes.h"

#include <stdlib.h>
#include <string.h>

enum {
    DIGITS = 3, // The sort looks at the top three bytes of each left edge.
    DIGIT_VALUES = 256,
};

typedef struct {
    uint32_t key, index;
} sorted_bounds;

// A rectangle appears in each band that it crosses.
typedef struct {
    float *left, *right, *top, *bottom;
    int32_t *starts_here; // -1 in its top band. A pair is reported in the lower of its two top bands.
    uint32_t *id;
    uint32_t *band_ends;
    uint32_t band_count;
} bands;

static mni_arena scratch;
static MNI_ARRAY(mni_id_pair) pairs;

static void free_scratch(void) {
    mni_arena_free(&scratch);
    free(pairs.items);
    memset(&pairs, 0, sizeof pairs);
}

MNI_FEATURE(.close = free_scratch)

// A key orders as its float does.
static uint32_t key_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits >> 31 ? ~bits : bits | 1u << 31) & ~0xFFu;
}

static float float_of(uint32_t key) {
    uint32_t bits = key >> 31 ? key & ~(1u << 31) : ~key;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint32_t counts_to_starts(uint32_t *counts, uint32_t length) {
    uint32_t total = 0;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t count = counts[i];
        counts[i] = total;
        total += count;
    }
    return total;
}

static const sorted_bounds *sort_by_left(const mni_bounds *bounds, uint32_t count) {
    sorted_bounds *from = mni_new(&scratch, sorted_bounds, count),
                  *to = mni_new(&scratch, sorted_bounds, count);
    uint32_t starts[DIGITS][DIGIT_VALUES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        from[i] = (sorted_bounds){key_of(bounds[i].low.x), i};
        for (uint32_t digit = 0; digit < DIGITS; digit++) {
            starts[digit][from[i].key >> 8 * (digit + 1) & 0xFF]++;
        }
    }
    for (uint32_t digit = 0; digit < DIGITS; digit++) {
        counts_to_starts(starts[digit], DIGIT_VALUES);
        for (uint32_t i = 0; i < count; i++) {
            to[starts[digit][from[i].key >> 8 * (digit + 1) & 0xFF]++] = from[i];
        }
        sorted_bounds *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

// Bands repeat down the world, so that a body far from the rest costs nothing. They are tall enough that
// no rectangle reaches a repeat of its own.
static bands deal(const mni_bounds *bounds, uint32_t count) {
    bands dealt = {.band_count = 16};
    while (dealt.band_count < count / 4) {
        dealt.band_count *= 2;
    }
    float sum = 0, tallest = 1e-6f;
    for (uint32_t i = 0; i < count; i++) {
        sum += bounds[i].high.y - bounds[i].low.y;
        tallest = mn_max(tallest, bounds[i].high.y - bounds[i].low.y);
    }
    float per_band = 1 / mn_max(2 * sum / (float)count, 4 * tallest / (float)dealt.band_count);
    uint32_t mask = dealt.band_count - 1;
    uint32_t *next = dealt.band_ends = mni_new(&scratch, uint32_t, dealt.band_count);
    struct span {
        int32_t first, last;
    } *spans = mni_new(&scratch, struct span, count);
    for (uint32_t i = 0; i < count; i++) {
        spans[i] = (struct span){mni_floor_to_cell(bounds[i].low.y * per_band),
                                 mni_floor_to_cell(bounds[i].high.y * per_band)};
        for (int32_t band = spans[i].first; band <= spans[i].last; band++) {
            next[(uint32_t)band & mask]++;
        }
    }
    uint32_t room = counts_to_starts(next, dealt.band_count) + 2 * MNI_LANES;
    dealt.left = mni_new(&scratch, float, room);
    dealt.right = mni_new(&scratch, float, room);
    dealt.top = mni_new(&scratch, float, room);
    dealt.bottom = mni_new(&scratch, float, room);
    dealt.starts_here = mni_new(&scratch, int32_t, room);
    dealt.id = mni_new(&scratch, uint32_t, room);
    const sorted_bounds *sorted = sort_by_left(bounds, count);
    for (uint32_t i = 0; i < count; i++) {
        mni_bounds one = bounds[sorted[i].index];
        struct span span = spans[sorted[i].index];
        for (int32_t band = span.first; band <= span.last; band++) {
            uint32_t at = next[(uint32_t)band & mask]++;
            dealt.left[at] = float_of(sorted[i].key);
            dealt.right[at] = one.high.x;
            dealt.top[at] = one.low.y;
            dealt.bottom[at] = one.high.y;
            dealt.starts_here[at] = -(band == span.first);
            dealt.id[at] = one.id;
        }
    }
    return dealt;
}

static mni_lanes four_from(const void *first) {
    mni_lanes four;
    memcpy(&four, first, sizeof four);
    return four;
}

static void sweep_band(bands dealt, uint32_t begin, uint32_t end) {
    size_t count = pairs.count;
    for (uint32_t i = begin; i + 1 < end; i++) {
        if (count + end - i + MNI_LANES > pairs.capacity) {
            mni_reserve(&pairs, count + end - i + MNI_LANES);
        }
        mni_id_pair *found = pairs.items;
        uint32_t id = dealt.id[i], in_reach = 15;
        for (uint32_t j = i + 1; in_reach == 15; j += MNI_LANES) {
            mni_lane_mask ahead = (four_from(dealt.left + j) <= dealt.right[i]) &
                                  ((mni_lane_mask){0, 1, 2, 3} < (int32_t)(end - j));
            uint32_t hits =
                mni_lane_bits(ahead & (four_from(dealt.top + j) <= dealt.bottom[i]) &
                              (four_from(dealt.bottom + j) >= dealt.top[i]) &
                              ((mni_lane_mask)four_from(dealt.starts_here + j) | dealt.starts_here[i]));
            in_reach = mni_lane_bits(ahead);
            // Writing all four and keeping the hits is quicker than a branch that cannot be predicted.
            for (uint32_t lane = 0; lane < MNI_LANES; lane++) {
                uint32_t other = dealt.id[j + lane];
                found[count] = (mni_id_pair){id < other ? id : other, id < other ? other : id};
                count += hits >> lane & 1;
            }
        }
    }
    pairs.count = count;
}

mni_id_pairs mni_find_overlaps(const mni_bounds *bounds, uint32_t count) {
    pairs.count = 0;
    if (count > 1) {
        mni_arena_reset(&scratch);
        bands dealt = deal(bounds, count);
        for (uint32_t band = 0; band < dealt.band_count; band++) {
            sweep_band(dealt, band ? dealt.band_ends[band - 1] : 0, dealt.band_ends[band]);
        }
    }
    return (mni_id_pairs){pairs.items, pairs.count};
}
