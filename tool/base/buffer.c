#include "tool/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t buffer_add(buffer *to, const void *data, size_t size) {
    size_t offset = to->count;
    mni_reserve(to, offset + size + 1);
    if (data) {
        memcpy(to->items + offset, data, size);
    } else {
        memset(to->items + offset, 0, size);
    }
    to->count += size;
    to->items[to->count] = '\0';
    return offset;
}

void buffer_print(buffer *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = length > 0 ? (size_t)length : 0;
    size_t offset = buffer_add(to, NULL, size);
    va_start(arguments, format);
    vsnprintf(to->items + offset, size + 1, format, arguments);
    va_end(arguments);
}

void buffer_add_c_string(buffer *to, const char *text, size_t size) {
    mni_reserve(to, to->count + 4 * size + 3);
    char *out = to->items + to->count;
    *out++ = '"';
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        // A question mark could start a trigraph.
        if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?') {
            *out++ = (char)byte;
            continue;
        }
        // An octal escape may be short unless a digit follows it.
        bool digit_follows = i + 1 < size && text[i + 1] >= '0' && text[i + 1] <= '9';
        *out++ = '\\';
        for (int32_t shift = byte >= 64 || digit_follows ? 6 : byte >= 8 ? 3 : 0; shift >= 0; shift -= 3) {
            *out++ = (char)('0' + ((byte >> shift) & 7));
        }
    }
    *out++ = '"';
    *out = '\0';
    to->count = (size_t)(out - to->items);
}

void buffer_align(buffer *to, size_t alignment) {
    buffer_add(to, NULL, (alignment - to->count % alignment) % alignment);
}

const char *buffer_text(const buffer *from) {
    return from->items ? from->items : "";
}

mni_bytes buffer_bytes(const buffer *from) {
    return (mni_bytes){(const uint8_t *)buffer_text(from), from->count};
}

void buffer_free(buffer *from) {
    free(from->items);
    *from = (buffer){0};
}
