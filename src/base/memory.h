// Heap memory. Running out of it ends the program with a message, so callers do not check.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Returns `count` zeroed elements, to be given to free().
void *mni_allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/// Returns `items` with room for at least `needed` elements, growing by doubling. New room is not zeroed.
void *mni_grow(void *items, size_t *capacity, size_t needed, size_t size) __attribute__((returns_nonnull));

/// A growable array. A zeroed one is empty; free(items) ends it.
#define MNI_ARRAY(type)                                                                                      \
    struct {                                                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                                \
        size_t count, capacity;                                                                              \
    }

#define mni_reserve(array, needed)                                                                           \
    ((array)->items =                                                                                        \
         mni_grow((array)->items, &(array)->capacity, needed, sizeof(__typeof__(*(array)->items))))

/// Adds an element at the end and returns its address, for the caller to fill.
#define mni_push(array) (mni_reserve(array, (array)->count + 1), &(array)->items[(array)->count++])

/// Bytes that something else owns.
typedef struct {
    const uint8_t *data;
    size_t size;
} mni_bytes;
