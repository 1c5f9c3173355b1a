#include "moves.h"

/// One side of a valley: the ledge beside it.
typedef struct {
    int32_t height; ///< Above the valley's floor.
    int32_t width;
    int32_t beyond; ///< How far the next ledge out stands above this one.
} wall;

typedef struct {
    const atlas_rules *rules;
    const atlas_state *state;
    atlas_shortlist *shortlist;
    int32_t parent;
    int32_t x, width, room;
    wall walls[2];      ///< Left, right.
    int64_t base_score; ///< The state's, without this valley's steps and gap.
} valley;

static void shortlist_add(atlas_shortlist *list, atlas_move move) {
    uint64_t *seen = &list->seen[move.hash >> 20 & list->seen_mask];
    if (*seen == move.hash) {
        return;
    }
    *seen = move.hash;
    atlas_move *heap = list->heap;
    int32_t at = 0;
    if (list->count < list->capacity) {
        for (at = list->count++; at > 0 && heap[(at - 1) / 2].score < move.score; at = (at - 1) / 2) {
            heap[at] = heap[(at - 1) / 2];
        }
    } else {
        for (int32_t child = 1; child < list->count; at = child, child = 2 * at + 1) {
            child += child + 1 < list->count && heap[child + 1].score > heap[child].score;
            if (heap[child].score <= move.score) {
                break;
            }
            heap[at] = heap[child];
        }
    }
    heap[at] = move;
    if (list->count == list->capacity) {
        list->cutoff = heap[0].score;
    }
}

/// A piece that stands above a wall may make a valley of it.
static inline int64_t wall_cost(const atlas_costs *costs, wall side, int32_t height) {
    return atlas_step_cost(costs, side.height - height) +
           atlas_gap_cost(costs, side.width, atlas_min(height - side.height, side.beyond));
}

static inline void offer(const valley *site, int32_t shape_index, bool at_right) {
    const atlas_shape *shape = &site->rules->stock->shapes[shape_index];
    const atlas_costs *costs = &site->rules->costs;
    int32_t width = shape->width, height = shape->height;
    if (width > site->width || height > site->room) {
        return;
    }
    wall beside = site->walls[at_right], opposite = site->walls[!at_right];
    int64_t score = site->base_score - shape->price + wall_cost(costs, beside, height) +
                    atlas_headroom_cost(costs, width, site->room - height) -
                    atlas_headroom_cost(costs, width, site->room);
    if (width < site->width) {
        score += atlas_step_cost(costs, height) + atlas_step_cost(costs, opposite.height) +
                 atlas_gap_cost(costs, site->width - width, atlas_min(height, opposite.height));
    } else {
        score += wall_cost(costs, opposite, height) +
                 atlas_gap_cost(costs, width, atlas_min(beside.height, opposite.height) - height);
    }
    if (score >= site->shortlist->cutoff) {
        return;
    }
    int32_t x = at_right ? site->x + site->width - width : site->x;
    uint64_t hash = site->state->hash + atlas_scramble(~(uint64_t)(shape_index / 2 + 1)) +
                    atlas_block_hash(x, width, height);
    shortlist_add(site->shortlist, (atlas_move){score, hash, site->parent, shape_index, at_right});
}

static void offer_matches(const valley *site, const atlas_side_index *index, int32_t length, bool at_right) {
    if (length > site->rules->stock->longest) {
        return;
    }
    for (int32_t i = index->first[length]; i < index->first[length + 1]; i++) {
        if (atlas_set_has(site->state->left, index->exactly[i])) {
            offer(site, index->exactly[i], at_right);
        }
    }
}

/// Multiplying the lowest bit by a de Bruijn number leaves a different value in the top six bits for each.
static inline int32_t lowest_bit(uint64_t bits) {
    static const uint8_t position[64] = {0,  1,  48, 2,  57, 49, 28, 3,  61, 58, 50, 42, 38, 29, 17, 4,
                                         62, 55, 59, 36, 53, 51, 43, 22, 45, 39, 33, 30, 24, 18, 12, 5,
                                         63, 47, 56, 27, 60, 41, 37, 16, 54, 35, 52, 21, 44, 32, 23, 11,
                                         46, 26, 40, 15, 34, 20, 31, 10, 25, 14, 19, 9,  13, 8,  7,  6};
    return position[(bits & (0 - bits)) * UINT64_C(0x03F79D71B4CB0A89) >> 58];
}

static wall wall_beside(const atlas_skyline *skyline, int32_t index, int32_t direction) {
    const atlas_ledge *ledge = &skyline->ledges[index + direction];
    int32_t height = ledge->y - skyline->ledges[index].y;
    if (index + direction == 0 || index + direction > skyline->count) {
        return (wall){.height = height};
    }
    return (wall){height, atlas_ledge_width(ledge), ledge[direction].y - ledge->y};
}

bool atlas_offer_moves(const atlas_rules *rules, atlas_state *state, int32_t parent,
                       atlas_shortlist *shortlist) {
    const atlas_stock *stock = rules->stock;
    const atlas_skyline *skyline = atlas_skyline_of(rules, state);
    const atlas_ledge *ledge = &skyline->ledges[state->valley];
    int32_t width = atlas_ledge_width(ledge), room = rules->box.height - ledge->y;
    const uint64_t *narrow = atlas_up_to(stock, &stock->by_width, width);
    const uint64_t *low = atlas_up_to(stock, &stock->by_height, room);
    int32_t word = 0;
    while (word < stock->words && !(state->left[word] & narrow[word] & low[word])) {
        word++;
    }
    if (word == stock->words) {
        return false;
    }

    wall left = wall_beside(skyline, state->valley, -1), right = wall_beside(skyline, state->valley, 1);
    int64_t base_score = state->score - atlas_step_cost(&rules->costs, left.height) -
                         atlas_step_cost(&rules->costs, right.height) -
                         atlas_gap_cost(&rules->costs, width, atlas_ledge_depth(ledge));
    valley site = {rules, state, shortlist, parent, ledge->x, width, room, {left, right}, base_score};
    bool taller = right.height > left.height;
    offer_matches(&site, &stock->by_width, width, taller);
    offer_matches(&site, &stock->by_height, left.height, false);
    offer_matches(&site, &stock->by_height, right.height, true);
    if (room != site.walls[taller].height) {
        offer_matches(&site, &stock->by_height, room, taller);
    }

    int32_t snug = rules->costs.snug, choices = 1 + rules->weights->choices / ATLAS_ONE;
    const uint64_t *loose = atlas_up_to(stock, &stock->by_width, atlas_max(width - snug, 0));
    const uint64_t *well_below = atlas_up_to(stock, &stock->by_height, atlas_max(room - snug, 0));
    // A piece that matches no edge only adds steps, so it can score no lower than this, less its price.
    int64_t lowest = base_score + atlas_step_cost(&rules->costs, site.walls[!taller].height);
    for (int32_t tried = 0; word < stock->words && tried < 2 * choices; word++) {
        // First the dearest that fit, then only those that nearly fill the valley or reach the top.
        uint64_t near = ~(loose[word] & well_below[word]);
        uint64_t bits = state->left[word] & narrow[word] & low[word];
        for (; (bits &= tried < choices ? bits : near) && tried < 2 * choices; bits &= bits - 1, tried++) {
            int32_t shape = word * 64 + lowest_bit(bits);
            if (lowest - stock->shapes[shape].price >= shortlist->cutoff) {
                return true;
            }
            offer(&site, shape, taller);
        }
    }
    return true;
}
