// Bytes or text being put together. A zeroed buffer is empty; its contents end in a zero byte.
#pragma once

#include "base/memory.h"
#include "minnow/core.h"

typedef MNI_ARRAY(char) buffer;

/// Appends bytes, or zeros when `data` is null, and returns the offset they went to.
size_t buffer_add(buffer *to, const void *data, size_t size);
void buffer_print(buffer *to, const char *format, ...) MN_PRINTF(2);
/// Appends bytes as a C string literal, quotes included, that means exactly them in C and C++.
void buffer_add_c_string(buffer *to, const char *text, size_t size);
/// Appends zeros up to a multiple of `alignment`.
void buffer_align(buffer *to, size_t alignment);
mni_bytes buffer_bytes(const buffer *from);

/// The text so far, which is never null.
const char *buffer_text(const buffer *from);

void buffer_free(buffer *from);
