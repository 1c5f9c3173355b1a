// A hash table from 64-bit keys to 32-bit values. A zeroed one is empty.
#pragma once

#include "base/arena.h"

typedef struct {
    struct number_slot {
        uint64_t key;
        uint32_t value;
        bool used;
    } * slots;
    size_t count, capacity;
} number_table;

/// The value under a key, which starts as 0. The address lasts until the next call.
uint32_t *number_table_at(number_table *table, mni_arena *arena, uint64_t key);

static inline uint64_t number_pair(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}

/// A key for a text.
uint64_t number_of_text(const char *text);
