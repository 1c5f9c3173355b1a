#include "search.h"

#include <stdlib.h>

/// Fitted along with the weights. Fractions are in 256ths.
static const struct {
    int32_t attempts, more_attempts; ///< How many share a budget: this many, and more as it grows.
    int32_t warm_up;                 ///< The first round is this much narrower than the rest.
    int32_t narrow_range;            ///< Most widths are this close to the narrowest allowed,
    int32_t any_width;               ///< except for this share.
    int32_t aim, aim_spread;         ///< The waste to aim for, against the least met so far.
    int32_t left_over;               ///< The waste to expect from area that did not fit.
    int32_t ending, ending_spread;   ///< The share of the pieces that is laid again to change the height.
    int32_t endings;                 ///< How many times an attempt does so.
    int32_t daring;                  ///< Where between a failed and a safe height the next one lies.
    int32_t patience;                ///< A first pass may waste this much, against the page to beat.
} tuning = {
    .attempts = 3321,
    .more_attempts = 170,
    .warm_up = 32,
    .narrow_range = 7,
    .any_width = 25,
    .aim = 500,
    .aim_spread = 66,
    .left_over = 132,
    .ending = 45,
    .ending_spread = 196,
    .endings = 2760,
    .daring = 29,
    .patience = 287,
};

static int32_t power_of_two_from(int32_t least) {
    int32_t side = 1;
    while (side < least) {
        side *= 2;
    }
    return side;
}

atlas_size atlas_page_around(const atlas_search *search, atlas_size extent, int32_t longest) {
    atlas_size page = {atlas_max(extent.width, 1), atlas_max(extent.height, 1)};
    if (search->options->power_of_two) {
        page = (atlas_size){power_of_two_from(page.width), power_of_two_from(page.height)};
        longest = power_of_two_from(longest);
    }
    if (atlas_max(page.width, page.height) <= longest) {
        return page;
    }
    return (atlas_size){atlas_max(page.width, (page.height + 1) / 2),
                        atlas_max(page.height, (page.width + 1) / 2)};
}

/// The area of the page that `layout` needs, or more than any page if it leaves pieces out.
static int64_t page_area(const atlas_search *search, const atlas_pool *pool, const atlas_layout *layout) {
    if (layout->count < pool->piece_count) {
        return INT64_MAX;
    }
    return atlas_area(atlas_page_around(search, layout->extent, pool->widest));
}

/// A few pieces have few layouts, and the search soon sees them all.
static int64_t worth_spending(const atlas_pool *pool, int64_t budget) {
    int64_t count = atlas_min(pool->piece_count + 3, 16);
    return budget / 4096 * (count * count * count) + budget % 4096;
}

static int32_t breadth_for(int64_t budget, int32_t depth) {
    int64_t steps_a_piece = budget / atlas_max(depth, 1);
    int64_t attempts = tuning.attempts + (int64_t)tuning.more_attempts * atlas_square_root(steps_a_piece);
    return (int32_t)atlas_clamp(steps_a_piece * ATLAS_ONE / attempts, 1, ATLAS_MOST_BREADTH);
}

static int32_t warm_up_breadth(int32_t breadth) {
    return atlas_max(1, breadth * tuning.warm_up / ATLAS_ONE);
}

void atlas_fill(atlas_search *search, const atlas_pool *pool, atlas_size box, int64_t budget,
                atlas_layout *layout) {
    int64_t start = search->steps, end = start + worth_spending(pool, budget);
    atlas_run_greedy(search, pool, box, layout);
    int64_t least_round = (search->steps - start) * atlas_round_size(search);
    int32_t breadth = breadth_for(end - start, layout->count);
    atlas_attempt request = {.pool = pool, .box = box, .breadth = warm_up_breadth(breadth)};
    while (layout->count < pool->piece_count && layout->placed_area < atlas_area(box) &&
           search->steps + least_round / 2 < end && !search->out_of_memory) {
        atlas_round round;
        request.most_trapped = atlas_area(box) - layout->placed_area;
        atlas_run_round(search, &round, &request, atlas_try_box);
        for (atlas_attempt *attempt = round.attempts; attempt < round.attempts + round.count; attempt++) {
            if (attempt->layout.placed_area > layout->placed_area) {
                atlas_move_layout(layout, &attempt->layout);
            }
            free(attempt->layout.placements);
        }
        int64_t affordable = (end - search->steps) / ((int64_t)round.count * atlas_max(layout->count, 1));
        request.breadth = (int32_t)atlas_clamp(affordable, 1, breadth);
    }
}

static void shrink_by_halves(atlas_search *search, const atlas_pool *pool, int64_t budget,
                             atlas_layout *best) {
    atlas_layout layout = {0};
    int64_t area = page_area(search, pool, best) / 2;
    for (; area >= pool->area && page_area(search, pool, best) > area && !search->out_of_memory; area /= 2) {
        for (int32_t width = 1; width <= search->max_size && page_area(search, pool, best) > area;
             width *= 2) {
            atlas_size box = {width, (int32_t)atlas_clamp(area / width, 1, search->max_size)};
            if (atlas_area(atlas_page_around(search, box, pool->widest)) != area || atlas_area(box) != area ||
                !atlas_each_fits(pool, box) || (pool->rotate && box.width > box.height)) {
                continue;
            }
            atlas_fill(search, pool, box, pool->rotate ? budget : budget / 2, &layout);
            if (page_area(search, pool, &layout) < page_area(search, pool, best)) {
                atlas_move_layout(best, &layout);
            }
        }
        if (page_area(search, pool, best) > area) {
            break;
        }
        area = page_area(search, pool, best);
    }
    free(layout.placements);
}

typedef struct {
    int32_t least, most;
} range;

/// The widths worth trying for a page of less than `area`.
static range page_widths(const atlas_search *search, const atlas_pool *pool, int64_t area) {
    // Either a page is no longer than its longest piece, or it is within 2:1.
    if (2 * area <= (int64_t)pool->widest * pool->widest) {
        return (range){pool->widest, pool->widest};
    }
    int32_t least =
        atlas_max(atlas_square_root(pool->area * 101 / 200), pool->rotate ? pool->tallest : pool->widest);
    least = (int32_t)atlas_clamp(pool->area * 101 / 100 / search->max_size, least, INT32_MAX);
    least = atlas_min(least, search->max_size);
    return (range){least, (int32_t)atlas_clamp(atlas_square_root(2 * area), least, search->max_size)};
}

/// The width that would be best if all the area were in the kind that has most of it, as in a set of tiles.
static int32_t grid_width(const atlas_search *search, const atlas_pool *pool) {
    atlas_kind main_kind = {1, 1, 0};
    for (const atlas_kind *kind = pool->kinds; kind < pool->kinds + pool->kind_count; kind++) {
        if ((int64_t)kind->count * kind->width * kind->height >
            (int64_t)main_kind.count * main_kind.width * main_kind.height) {
            main_kind = *kind;
        }
    }
    int64_t cell = (int64_t)main_kind.width * main_kind.height, cells = (pool->area + cell - 1) / cell;
    int64_t least_area = INT64_MAX;
    int32_t best = search->max_size;
    for (int32_t columns = 1; columns <= cells && columns * main_kind.width <= search->max_size; columns++) {
        int64_t height = (cells + columns - 1) / columns * main_kind.height;
        if (height > search->max_size) {
            continue;
        }
        atlas_size grid = {atlas_max(columns * main_kind.width, pool->widest), (int32_t)height};
        int64_t area = atlas_area(atlas_page_around(search, grid, pool->widest));
        if (area < least_area) {
            least_area = area;
            best = grid.width;
        }
    }
    return best;
}

/// A side of a piece picked by area, with the dear ones more likely still. Among a few, all count alike.
static int32_t random_side(atlas_attempt *attempt) {
    const atlas_pool *pool = attempt->pool;
    const atlas_shape *shape = attempt->stock.shapes;
    if (pool->piece_count <= 8) {
        shape += 2 * atlas_random(attempt, attempt->stock.shape_count / 2);
    } else {
        int64_t area = atlas_random(attempt, atlas_random(attempt, pool->area));
        while ((area -= (int64_t)shape->width * shape->height * pool->kinds[shape->kind].count) >= 0) {
            shape += 2;
        }
    }
    return pool->rotate && atlas_random(attempt, 2) ? shape->height : shape->width;
}

/// A narrow page has a short top edge, which is the hardest part to fill. A width that is the sum of large
/// pieces' sides lets them lie in a row.
static int32_t choose_width(atlas_attempt *attempt) {
    const atlas_pool *pool = attempt->pool;
    range widths = page_widths(attempt->search, pool, attempt->area_to_beat);
    if (widths.least == widths.most ||
        (2 * pool->area < (int64_t)pool->widest * pool->widest && atlas_random(attempt, 2))) {
        return atlas_max(widths.least, pool->widest);
    }
    int32_t reach = widths.most - widths.least;
    if (pool->piece_count > 32 && atlas_random(attempt, ATLAS_ONE) >= tuning.any_width) {
        reach = atlas_min(reach, widths.least * tuning.narrow_range / ATLAS_ONE);
    }
    int32_t target = widths.least + (int32_t)atlas_random(attempt, reach + 1), row = 0;
    int32_t most = atlas_min(widths.most, target + target / 6);
    for (int32_t tries = 0; tries < 200 && row < target; tries++) {
        int32_t side = random_side(attempt);
        row += row + side <= most ? side : 0;
    }
    return row >= widths.least ? row : target;
}

/// Tries one width. A first pass aims at the height that the likely waste allows. Then the last pieces are
/// laid again under other heights, closing in on the lowest that holds them all.
static void try_a_width(atlas_attempt *attempt) {
    const atlas_pool *pool = attempt->pool;
    int32_t width = atlas_max(choose_width(attempt), 1);
    int32_t lowest = (int32_t)atlas_clamp((pool->area + width - 1) / width, 1, ATLAS_LARGEST_MAX_SIZE + 1);
    lowest = atlas_max(lowest, width < pool->widest ? pool->widest : pool->tallest);
    lowest = atlas_max(lowest, width > pool->widest ? (width + 1) / 2 : 1);
    int32_t highest = (int32_t)atlas_clamp((attempt->area_to_beat - 1) / width, 0, attempt->search->max_size);
    if (highest < lowest) {
        return;
    }
    int64_t aim = atlas_vary(attempt, attempt->likely_waste * tuning.aim / ATLAS_ONE, tuning.aim_spread);
    atlas_beam_plan plan = {
        .stock = &attempt->stock,
        .weights = &attempt->weights,
        .box = {width, (int32_t)atlas_clamp((pool->area + aim) / width, lowest, highest)},
        .breadth = attempt->breadth,
        .most_trapped = ((int64_t)width * highest - pool->area) * tuning.patience / ATLAS_ONE,
    };
    atlas_layout near_miss = {0}, layout = {0};
    int32_t too_low = lowest - 1;
    for (int32_t pass = 0; pass <= tuning.endings / ATLAS_ONE; pass++) {
        if (!atlas_run_beam(&plan, &layout, &attempt->steps)) {
            attempt->out_of_memory = true;
            break;
        }
        int64_t waste =
            layout.trapped_area + (pool->area - layout.placed_area) * tuning.left_over / ATLAS_ONE;
        bool complete = layout.count == pool->piece_count;
        if (pass == 0) {
            attempt->likely_waste = waste + pool->area / 5000;
        }
        if (pass == 0 || complete) {
            too_low = (int32_t)atlas_clamp((pool->area + waste * 15 / 16) / width - 1, too_low, INT32_MAX);
        }
        if (complete) {
            highest = layout.extent.height - 1;
            too_low = atlas_max(atlas_min(too_low, highest - 1), lowest - 1);
            atlas_move_layout(&attempt->layout, &layout);
        } else {
            too_low = atlas_max(too_low, plan.box.height);
            if (pass == 0) {
                atlas_move_layout(&near_miss, &layout);
            }
        }
        if (too_low >= highest) {
            break;
        }
        int32_t rise = atlas_min((highest - too_low) * tuning.daring / ATLAS_ONE, too_low + 2 - lowest);
        plan.box.height = atlas_min(too_low + 1 + rise, highest);
        plan.most_trapped = atlas_area(plan.box) - pool->area;
        const atlas_layout *base = attempt->layout.count ? &attempt->layout : &near_miss;
        int64_t again =
            atlas_vary(attempt, (int64_t)base->count * tuning.ending, tuning.ending_spread) / ATLAS_ONE;
        plan.start = base->placements;
        plan.start_count = (int32_t)atlas_clamp(base->count - again - 4, 0, base->count);
    }
    free(near_miss.placements);
    free(layout.placements);
}

static void shrink_freely(atlas_search *search, const atlas_pool *pool, int64_t budget, atlas_layout *best) {
    int64_t end = search->steps + worth_spending(pool, budget);
    int32_t breadth = breadth_for(end - search->steps, pool->piece_count);
    atlas_layout first = {0};
    atlas_run_greedy(search, pool, (atlas_size){grid_width(search, pool), search->max_size}, &first);
    atlas_attempt request = {.pool = pool,
                             .likely_waste = first.trapped_area + pool->area / 1000,
                             .breadth = warm_up_breadth(breadth)};
    if (page_area(search, pool, &first) < page_area(search, pool, best)) {
        atlas_move_layout(best, &first);
    }
    free(first.placements);

    while (page_area(search, pool, best) > pool->area && search->steps < end && !search->out_of_memory) {
        atlas_round round;
        request.area_to_beat = page_area(search, pool, best);
        atlas_run_round(search, &round, &request, try_a_width);
        for (atlas_attempt *attempt = round.attempts; attempt < round.attempts + round.count; attempt++) {
            request.likely_waste = atlas_clamp(attempt->likely_waste, 0, request.likely_waste);
            if (page_area(search, pool, &attempt->layout) < page_area(search, pool, best)) {
                atlas_move_layout(best, &attempt->layout);
            }
            free(attempt->layout.placements);
        }
        // A last round too narrow to compete would be wasted.
        int64_t affordable = (end - search->steps) / ((int64_t)round.count * pool->piece_count);
        if (affordable < breadth / 4) {
            break;
        }
        request.breadth = (int32_t)atlas_clamp(affordable, 1, breadth);
    }
}

void atlas_shrink(atlas_search *search, const atlas_pool *pool, int64_t budget, atlas_layout *layout) {
    if (search->options->power_of_two) {
        shrink_by_halves(search, pool, budget, layout);
    } else {
        shrink_freely(search, pool, budget, layout);
    }
}
