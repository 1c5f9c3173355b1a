// Fixed pools of entities inside the state, with handles that know when their entity is gone.
//
//     MN_POOL(bullet, 256) bullets;                        // In the state.
//     *mn_pool_add(&g->bullets) = (bullet){.position = p};
//     mn_each(b, &g->bullets) { if (b->spent) mn_pool_remove(&g->bullets, b); }
#pragma once

#include "core.h"

MN_BEGIN_DECLS

/// A lasting name for an item in a pool. Zero is no item.
typedef struct mn_entity {
    uint32_t slot, generation;
} mn_entity;

typedef struct mn_pool_head {
    uint32_t first_open_word; // Where the search for a free slot starts.
} mn_pool_head;

/// The type of a pool of up to `capacity` items. A zeroed pool is empty.
#define MN_POOL(type, capacity)                                                                              \
    struct {                                                                                                 \
        mn_pool_head head;                                                                                   \
        uint64_t alive[((capacity) + 63) / 64];                                                              \
        uint32_t generations[capacity];                                                                      \
        type items[capacity];                                                                                \
        type spare; /* Handed out after a misuse, so that the game does not crash. */                        \
    }

/// Adds a zeroed item and returns it; it needs no mn_snap. A full pool reports so, and returns an item that
/// is not in the pool.
#define mn_pool_add(pool) ((MN_POOL_ITEM(pool))mn_pool_add_in(MN_POOL_VIEW(pool), #pool))
/// Removes an item. This is safe inside mn_each.
#define mn_pool_remove(pool, item) mn_pool_remove_in(MN_POOL_VIEW(pool), 1 ? (item) : (pool)->items, #pool)
/// Removes every item.
#define mn_pool_clear(pool) mn_pool_clear_in(MN_POOL_VIEW(pool))
/// The number of items.
#define mn_pool_count(pool) mn_pool_count_in(MN_POOL_VIEW(pool))
/// Whether there is no room for another item.
#define mn_pool_full(pool) mn_pool_full_in(MN_POOL_VIEW(pool))
/// A handle to an item, to keep in the state in place of a pointer.
#define mn_pool_handle(pool, item) mn_pool_handle_in(MN_POOL_VIEW(pool), 1 ? (item) : (pool)->items, #pool)
/// Whether the handle's item is still in the pool.
#define mn_pool_has(pool, entity) mn_pool_has_in(MN_POOL_VIEW(pool), entity)
/// The handle's item. A stale handle reports so, and gives a zeroed item that is not in the pool.
#define mn_pool_get(pool, entity) ((MN_POOL_ITEM(pool))mn_pool_get_in(MN_POOL_VIEW(pool), entity, #pool))
/// Loops over the items in slot order, with `item` pointing at each.
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name being declared.
#define mn_each(item, pool)                                                                                  \
    for (MN_POOL_ITEM(pool) item = (pool)->items;                                                            \
         (item = (pool)->items + mn_pool_next((pool)->alive, (uint32_t)MN_COUNT((pool)->items),              \
                                              (uint32_t)(item - (pool)->items))) !=                          \
         (pool)->items + MN_COUNT((pool)->items);                                                            \
         item++)
// NOLINTEND(bugprone-macro-parentheses)

/// A pool of any type, as the functions behind the macros see it.
typedef struct mn_pool_view {
    mn_pool_head *head;
    uint64_t *alive;
    uint32_t *generations;
    uint8_t *items;
    uint32_t capacity, item_size;
} mn_pool_view;

#define MN_POOL_ITEM(pool) __typeof__(&(pool)->items[0])
// clang-format off
#define MN_POOL_VIEW(pool)                                                                                   \
    (MN_LITERAL(mn_pool_view){(mn_pool_head *)&(pool)->head, (uint64_t *)(pool)->alive,                      \
                              (uint32_t *)(pool)->generations, (uint8_t *)(pool)->items,                     \
                              (uint32_t)MN_COUNT((pool)->items), (uint32_t)sizeof((pool)->spare)})
// clang-format on

void *mn_pool_add_in(mn_pool_view pool, const char *name);
void mn_pool_remove_in(mn_pool_view pool, const void *item, const char *name);
void mn_pool_clear_in(mn_pool_view pool);
int32_t mn_pool_count_in(mn_pool_view pool);
bool mn_pool_full_in(mn_pool_view pool);
mn_entity mn_pool_handle_in(mn_pool_view pool, const void *item, const char *name);
bool mn_pool_has_in(mn_pool_view pool, mn_entity entity);
void *mn_pool_get_in(mn_pool_view pool, mn_entity entity, const char *name);

/// The first slot in use at or after `slot`, or `capacity`.
static inline uint32_t mn_pool_next(const uint64_t *alive, uint32_t capacity, uint32_t slot) {
    while (slot < capacity) {
        uint64_t rest = alive[slot / 64] >> (slot % 64);
        if (rest & 1) {
            return slot;
        }
        slot += rest ? (uint32_t)__builtin_ctzll(rest) : 64 - slot % 64;
    }
    return capacity;
}

MN_END_DECLS
