#include "tool/import/number_table.h"

#include "base/hash.h"

#include <string.h>
#include <xxhash.h>

static struct number_slot *find_slot(const number_table *table, uint64_t key) {
    size_t at = mni_hash_mix(key) & (table->capacity - 1);
    while (table->slots[at].used && table->slots[at].key != key) {
        at = (at + 1) & (table->capacity - 1);
    }
    return &table->slots[at];
}

uint32_t *number_table_at(number_table *table, mni_arena *arena, uint64_t key) {
    if (table->count * 2 >= table->capacity) {
        number_table old = *table;
        table->capacity = old.capacity ? old.capacity * 2 : 64;
        table->slots = mni_new(arena, struct number_slot, table->capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].used) {
                *find_slot(table, old.slots[i].key) = old.slots[i];
            }
        }
    }
    struct number_slot *slot = find_slot(table, key);
    if (!slot->used) {
        *slot = (struct number_slot){.key = key, .used = true};
        table->count++;
    }
    return &slot->value;
}

uint64_t number_of_text(const char *text) {
    return XXH3_64bits(text, strlen(text));
}
