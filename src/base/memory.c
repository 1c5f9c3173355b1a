#include "base/memory.h"

#include "minnow/core.h"

#include <stdlib.h>

static void *checked(void *memory, size_t count, size_t size) {
    if (!memory) {
        mn_log("minnow: out of memory, asking for %zu times %zu bytes", count, size);
        _Exit(1);
    }
    return memory;
}

void *mni_allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1), count, size);
}

void *mni_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) {
        return items;
    }
    size_t doubled = *capacity < 8 ? 16 : *capacity * 2;
    *capacity = needed > doubled ? needed : doubled;
    return checked(*capacity <= SIZE_MAX / size ? realloc(items, *capacity * size) : NULL, *capacity, size);
}
