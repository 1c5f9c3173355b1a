#include "tool/import/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

const char *text_with_newlines(mni_arena *arena, const char *text) {
    if (!strchr(text, '\r')) {
        return text;
    }
    char *copy = mni_new(arena, char, strlen(text) + 1);
    for (char *to = copy; *text; text++) {
        if (*text != '\r') {
            *to++ = *text;
        } else if (text[1] != '\n') {
            *to++ = '\n';
        }
    }
    return copy;
}

static const char *mapped(mni_arena *arena, const char *text, utf8proc_option_t options) {
    const char *past_ascii = text;
    while (*past_ascii && (uint8_t)*past_ascii < 128) {
        past_ascii++;
    }
    uint8_t *result = NULL;
    if (*past_ascii) {
        utf8proc_map((const uint8_t *)text, 0, &result, UTF8PROC_NULLTERM | options);
    }
    text = result ? mni_format(arena, "%s", (const char *)result) : text;
    free(result);
    return text;
}

const char *text_composed(mni_arena *arena, const char *text) {
    return mapped(arena, text, UTF8PROC_COMPOSE);
}

const char *text_comparable(mni_arena *arena, const char *text) {
    return mapped(arena, text, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

bool text_check_utf8(const char *path, const char *text, failure *why) {
    size_t line = 1;
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        int32_t point;
        utf8proc_ssize_t size = *at < 128 ? 1 : utf8proc_iterate(at, -1, &point);
        if (size < 0) {
            return fail(why, "%s:%zu: the byte 0x%02X is not UTF-8; save the file as UTF-8", path, line, *at);
        }
        line += *at == '\n';
        at += size;
    }
    return true;
}
