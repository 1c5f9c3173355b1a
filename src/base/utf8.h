// Reading UTF-8 that may be invalid.
#pragma once

#include "minnow/core.h"

uint32_t mni_utf8_decode_long(const char *text, int32_t *offset);

/// The code point at `*offset`, which moves past it. What is invalid gives U+FFFD, once for each longest
/// run that starts like a valid sequence, as Unicode recommends. It never reads past a zero byte.
static inline uint32_t mni_utf8_decode(const char *text, int32_t *offset) {
    uint8_t byte = (uint8_t)text[*offset];
    if (byte < 0x80) {
        ++*offset;
        return byte;
    }
    int32_t moved = *offset; // A copy, so that the caller's can stay in a register.
    uint32_t character = mni_utf8_decode_long(text, &moved);
    *offset = moved;
    return character;
}

/// Whether a code point belongs to the character before it: an accent, a joiner, a variation, or a later
/// part of a Korean syllable.
bool mni_extends_character(uint32_t character);
/// The byte offset after `count` characters, or the text's length.
int32_t mni_utf8_skip(const char *text, int32_t count);
