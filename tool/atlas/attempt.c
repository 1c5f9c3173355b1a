#include "attempt.h"

static const atlas_weights usual = {
    .long_side = 181,
    .short_side = 464,
    .area = 25,
    .step = 947,
    .step_height = 22,
    .odd_step = 25,
    .low_step = 242,
    .snug = 15,
    .gap = 53,
    .gap_depth = 470,
    .headroom = 116,
    .scarcity = 2329,
    .plenty = 855,
    .narrow_first = 5903,
    .choices = 427,
    .flood = 93,
};

/// How far attempts stray from the usual weights.
static const atlas_weights spread = {
    .long_side = 275,
    .short_side = 149,
    .area = 248,
    .step = 171,
    .step_height = 203,
    .odd_step = 41,
    .low_step = 71,
    .snug = 137,
    .gap = 47,
    .gap_depth = 170,
    .headroom = 83,
    .scarcity = 136,
    .plenty = 85,
    .narrow_first = 381,
    .choices = 95,
    .flood = 148,
};

int64_t atlas_random(atlas_attempt *attempt, int64_t limit) {
    return limit > 1 ? (int64_t)(atlas_scramble(attempt->random++) % (uint64_t)limit) : 0;
}

int64_t atlas_vary(atlas_attempt *attempt, int64_t value, int32_t spread_by) {
    int64_t factor = ATLAS_ONE + atlas_random(attempt, spread_by);
    return atlas_random(attempt, 2) ? value * factor / ATLAS_ONE : value * ATLAS_ONE / factor;
}

static void draw_weights(atlas_attempt *attempt) {
#define DRAW(weight) attempt->weights.weight = (int32_t)atlas_vary(attempt, usual.weight, spread.weight)
    DRAW(long_side);
    DRAW(short_side);
    DRAW(area);
    DRAW(step);
    DRAW(step_height);
    DRAW(odd_step);
    DRAW(low_step);
    DRAW(snug);
    DRAW(gap);
    DRAW(gap_depth);
    DRAW(headroom);
    DRAW(scarcity);
    DRAW(plenty);
    DRAW(narrow_first);
    DRAW(choices);
    DRAW(flood);
#undef DRAW
}

static void work_with_stock(atlas_attempt *attempt, void (*work)(atlas_attempt *attempt)) {
    attempt->out_of_memory = !atlas_make_stock(&attempt->stock, attempt->pool, &attempt->weights);
    attempt->steps = 8 + attempt->pool->kind_count / 2 + attempt->stock.longest / 64;
    if (!attempt->out_of_memory) {
        work(attempt);
    }
    atlas_free_stock(&attempt->stock);
}

static void run_attempt(void *batch, size_t index) {
    atlas_round *round = batch;
    work_with_stock(&round->attempts[index], round->work);
}

static void account_for(atlas_search *search, const atlas_attempt *attempt) {
    search->steps += attempt->steps;
    search->out_of_memory |= attempt->out_of_memory;
}

int32_t atlas_round_size(const atlas_search *search) {
    return search->effort > 4 * (int64_t)ATLAS_EFFORT_DEFAULT ? ATLAS_MOST_ATTEMPTS : 4;
}

void atlas_run_round(atlas_search *search, atlas_round *round, const atlas_attempt *request,
                     void (*work)(atlas_attempt *attempt)) {
    const atlas_options *options = search->options;
    round->count = atlas_round_size(search);
    round->work = work;
    for (int32_t i = 0; i < round->count; i++) {
        round->attempts[i] = *request;
        round->attempts[i].search = search;
        round->attempts[i].random = atlas_scramble(search->attempts_made++);
        draw_weights(&round->attempts[i]);
    }
    if (options->parallel_for) {
        options->parallel_for(options->context, (size_t)round->count, run_attempt, round);
    } else {
        for (int32_t i = 0; i < round->count; i++) {
            run_attempt(round, (size_t)i);
        }
    }
    for (int32_t i = 0; i < round->count; i++) {
        account_for(search, &round->attempts[i]);
    }
    if (options->progress && search->steps < search->effort) {
        options->progress(options->context, (float)search->steps / (float)search->effort);
    }
}

void atlas_try_box(atlas_attempt *attempt) {
    atlas_beam_plan plan = {.stock = &attempt->stock,
                            .weights = &attempt->weights,
                            .box = attempt->box,
                            .breadth = attempt->breadth,
                            .most_trapped = attempt->most_trapped};
    attempt->out_of_memory |= !atlas_run_beam(&plan, &attempt->layout, &attempt->steps);
}

void atlas_run_greedy(atlas_search *search, const atlas_pool *pool, atlas_size box, atlas_layout *layout) {
    atlas_attempt attempt = {
        .pool = pool, .box = box, .most_trapped = INT64_MAX, .breadth = 1, .weights = usual};
    attempt.weights.narrow_first = 0;
    attempt.weights.short_side *= 2;
    attempt.weights.long_side *= 4;
    work_with_stock(&attempt, atlas_try_box);
    account_for(search, &attempt);
    atlas_move_layout(layout, &attempt.layout);
}
