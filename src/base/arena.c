#include "base/arena.h"

#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 16,
    SMALLEST_BLOCK = 16 << 10,
    LARGEST_DOUBLING = 16 << 20,
};

struct mni_arena_block {
    mni_arena_block *older;
    size_t used, size;
    size_t dirty; // Bytes past this have never been handed out, so they are still zero.
    uint8_t bytes[];
};

static void add_block(mni_arena *arena, size_t size) {
    bool possible = size < SIZE_MAX / 2;
    mni_arena_block *block = mni_allocate(1, possible ? sizeof *block + size + ALIGNMENT : SIZE_MAX / 2);
    block->older = arena->newest;
    block->used = block->dirty = -(uintptr_t)block->bytes % ALIGNMENT;
    block->size = block->used + size;
    arena->newest = block;
}

void *mni_arena_take(mni_arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        bytes = SIZE_MAX / 2;
    }
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!arena->newest || arena->newest->size - arena->newest->used < bytes) {
        size_t usual = arena->newest ? arena->newest->size * 2 : SMALLEST_BLOCK;
        usual = usual < LARGEST_DOUBLING ? usual : LARGEST_DOUBLING;
        add_block(arena, bytes > usual ? bytes : usual);
    }
    mni_arena_block *block = arena->newest;
    uint8_t *memory = block->bytes + block->used;
    if (block->used < block->dirty) {
        memset(memory, 0, bytes);
    }
    block->used += bytes;
    return memory;
}

void *mni_arena_copy(mni_arena *arena, const void *data, size_t size) {
    void *copy = mni_arena_take(arena, size + 1, 1);
    return size ? memcpy(copy, data, size) : copy;
}

char *mni_format_list(mni_arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = mni_arena_take(arena, size, 1);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *mni_format(mni_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = mni_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void mni_arena_reset(mni_arena *arena) {
    mni_arena_block *block = arena->newest;
    if (block && block->older) {
        size_t total = 0;
        for (; block; block = block->older) {
            total += block->size;
        }
        mni_arena_free(arena);
        add_block(arena, total);
    } else if (block) {
        block->dirty = block->used > block->dirty ? block->used : block->dirty;
        block->used = -(uintptr_t)block->bytes % ALIGNMENT;
    }
}

void mni_arena_free(mni_arena *arena) {
    while (arena->newest) {
        mni_arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
