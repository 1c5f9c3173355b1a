// A stable radix sort.
#pragma once

#include "base/memory.h"

typedef struct {
    uint64_t key;
    uint32_t value;
} mni_sort_item;

typedef MNI_ARRAY(mni_sort_item) mni_sort_items;

/// Sorts by rising key. `scratch` is working room, kept by the caller so that sorting again allocates
/// nothing.
void mni_sort(mni_sort_items *items, mni_sort_items *scratch);
