// Memory that is freed all at once. A zeroed arena is empty. One thread uses an arena at a time.
#pragma once

#include "minnow/core.h"

#include <stdarg.h>

typedef struct mni_arena_block mni_arena_block;

typedef struct {
    mni_arena_block *newest;
} mni_arena;

/// Returns `count` zeroed elements, aligned to 16 bytes.
void *mni_arena_take(mni_arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define mni_new(arena, type, count) ((type *)mni_arena_take(arena, count, sizeof(type)))

/// Returns a copy of the bytes, followed by a zero byte.
void *mni_arena_copy(mni_arena *arena, const void *data, size_t size) __attribute__((returns_nonnull));
char *mni_format(mni_arena *arena, const char *format, ...) MN_PRINTF(2) __attribute__((returns_nonnull));
char *mni_format_list(mni_arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0), returns_nonnull));

/// Forgets everything and keeps the room, so that the same work again allocates nothing.
void mni_arena_reset(mni_arena *arena);
void mni_arena_free(mni_arena *arena);
