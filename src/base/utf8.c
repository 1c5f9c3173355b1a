#include "base/utf8.h"

#include "minnow/text.h"

enum {
    ZERO_WIDTH_JOINER = 0x200D,
    REPLACEMENT = 0xFFFD,
};

uint32_t mni_utf8_decode_long(const char *text, int32_t *offset) {
    uint32_t lead = (uint8_t)text[(*offset)++];
    if (lead < 0xC2 || lead > 0xF4) {
        return REPLACEMENT;
    }
    int32_t following = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t character = lead & (0x3FU >> following);
    // The second byte's range rules out overlong forms, surrogates and what lies past U+10FFFF.
    uint32_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint32_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (; following > 0; following--, ++*offset, least = 0x80, most = 0xBF) {
        uint32_t byte = (uint8_t)text[*offset];
        if (byte < least || byte > most) {
            return REPLACEMENT;
        }
        character = character << 6 | (byte & 0x3F);
    }
    return character;
}

bool mni_extends_character(uint32_t c) {
    return (c >= 0x300 && c <= 0x36F) || (c >= 0x1160 && c <= 0x11FF) || c == ZERO_WIDTH_JOINER ||
           (c >= 0x20D0 && c <= 0x20FF) || c == 0x3099 || c == 0x309A || (c >= 0xFE00 && c <= 0xFE0F) ||
           (c >= 0x1F3FB && c <= 0x1F3FF) || (c >= 0xE0020 && c <= 0xE01EF);
}

// `offset` lies within the text.
static int32_t skip_character(const char *text, int32_t offset) {
    if (text[offset] == '\0') {
        return offset;
    }
    for (uint32_t last = mni_utf8_decode(text, &offset); last != '\n' && text[offset] != '\0';) {
        int32_t after = offset;
        uint32_t next = mni_utf8_decode(text, &after);
        bool joined = last == ZERO_WIDTH_JOINER && next >= 0x2000; // Emoji are; letters are not.
        if (!joined && !mni_extends_character(next) && !(last == '\r' && next == '\n')) {
            break;
        }
        last = next;
        offset = after;
    }
    return offset;
}

int32_t mni_utf8_skip(const char *text, int32_t count) {
    int32_t offset = 0;
    for (; count > 0 && text[offset] != '\0'; count--) {
        offset = skip_character(text, offset);
    }
    return offset;
}

int32_t mn_text_next(const char *text, int32_t offset) {
    int32_t next = 0;
    while (text && next <= offset && text[next] != '\0') {
        next = skip_character(text, next);
    }
    return next;
}

int32_t mn_text_previous(const char *text, int32_t offset) {
    int32_t previous = 0;
    for (int32_t next = 0; text && next < offset && text[next] != '\0'; next = skip_character(text, next)) {
        previous = next;
    }
    return previous;
}

int32_t mn_text_length(const char *text) {
    int32_t length = 0;
    for (int32_t offset = 0; text && text[offset] != '\0'; offset = skip_character(text, offset)) {
        length++;
    }
    return length;
}
