#include "base/misuse.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>

// A misuse tends to repeat on every frame, often with other numbers in it.
enum {
    REMEMBERED = 64,
    SHOWN_OF_ONE_KIND = 4,
};

static struct { uint32_t kind, message; } shown[REMEMBERED];
static uint32_t shown_count, misuse_count;

void mni_report_misuse(const char *format, ...) {
    misuse_count += misuse_count < UINT32_MAX;
    char message[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    uint32_t kind = mni_hash_name(format);
    uint32_t hash = mni_hash_name(message);
    uint32_t of_this_kind = 0;
    for (uint32_t i = 0; i < shown_count; i++) {
        if (shown[i].message == hash) {
            return;
        }
        of_this_kind += shown[i].kind == kind;
    }
    if (of_this_kind < SHOWN_OF_ONE_KIND && shown_count < REMEMBERED) {
        shown[shown_count].kind = kind;
        shown[shown_count++].message = hash;
        mn_log("%s", message);
    }
}

uint32_t mni_take_misuse_count(void) {
    uint32_t count = misuse_count;
    misuse_count = shown_count = 0;
    return count;
}
