// A file's bytes as C source, which compiles without warnings as C or C++, alone or included.
#pragma once

#include "tool/base/buffer.h"

typedef struct {
    const char *name; // embed_is_name holds for it.
    bool run_lengths; // Stores runs of one byte briefly, and writes NAME_decode.
    bool numbers;     // Writes numbers in place of string literals, which some compilers limit.
} embed_options;

/// Whether `name` can name an array in both C and C++.
bool embed_is_name(const char *name);

/// Appends the definitions of NAME, which has a zero byte after its contents, and NAME_size.
void embed_write(buffer *source, mni_bytes contents, embed_options options);
