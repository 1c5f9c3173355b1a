// Bytes that something else owns.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

/// Without its zero byte.
static inline mni_bytes bytes_of_text(const char *text) {
    return (mni_bytes){(const uint8_t *)text, strlen(text)};
}

static inline bool bytes_equal(mni_bytes a, mni_bytes b) {
    return a.size == b.size && (!a.size || memcmp(a.data, b.data, a.size) == 0);
}
