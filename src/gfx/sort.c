#include "gfx/sort.h"

void mni_sort(mni_sort_items *items, mni_sort_items *scratch) {
    size_t count = items->count;
    mni_reserve(scratch, count);
    scratch->count = count;
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) {
        differing |= items->items[i].key ^ items->items[0].key;
    }
    while (differing) {
        int shift = __builtin_ctzll(differing);
        differing &= ~((uint64_t)255 << shift);
        const mni_sort_item *from = items->items;
        mni_sort_item *to = scratch->items;
        uint32_t starts[256] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[from[i].key >> shift & 255]++;
        }
        for (uint32_t digit = 0, total = 0; digit < 256; digit++) {
            total += starts[digit];
            starts[digit] = total - starts[digit];
        }
        for (size_t i = 0; i < count; i++) {
            to[starts[from[i].key >> shift & 255]++] = from[i];
        }
        mni_sort_items sorted = *scratch;
        *scratch = *items;
        *items = sorted;
    }
}
