#include "tool/bake/identifier.h"
#include "tool/bake/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *identifier;
    const output *from;
} definition;

static int compare_definitions(const void *left, const void *right) {
    const definition *a = left;
    const definition *b = right;
    int order = strcmp(a->identifier, b->identifier);
    return order ? order : (a->from > b->from) - (a->from < b->from);
}

static bool check_same(const definition *first, const definition *second, failure *why) {
    const record *a = &first->from->item;
    const record *b = &second->from->item;
    bool same_source = strcmp(first->from->source, second->from->source) == 0;
    bool mergeable = same_source || a->type == RECORD_CONSTANT || b->type == RECORD_CONSTANT;
    if (mergeable && a->value == b->value && strcmp(a->handle_type, b->handle_type) == 0) {
        return true;
    }
    if (same_source) {
        return fail(why, "%s: \"%s\" and \"%s\" would both be %s in assets.h; rename one",
                    first->from->source, a->name, b->name, first->identifier);
    }
    return fail(why, "%s and %s would both be %s in assets.h; rename one", first->from->source,
                second->from->source, first->identifier);
}

static void define(buffer *text, const char *identifier, const record *item) {
    int64_t value = (int64_t)item->value;
    if (*item->handle_type) {
        buffer_print(text, "#define %s (MN_LITERAL(%s){%" PRId64 "%s})\n", identifier, item->handle_type,
                     value, value > INT32_MAX ? "u" : "");
    } else {
        buffer_print(text, value < 0 ? "#define %s (%" PRId64 ")\n" : "#define %s %" PRId64 "\n", identifier,
                     value);
    }
}

bool header_make(const output_list *outputs, buffer *text, failure *why) {
    mni_arena arena = {0};
    definition *all = mni_new(&arena, definition, outputs->count);
    size_t count = 0;
    for (size_t i = 0; i < outputs->count; i++) {
        const output *each = &outputs->items[i];
        if (*each->item.prefix) {
            all[count++] = (definition){identifier_for(&arena, each->item.prefix, each->item.name), each};
        }
    }
    qsort(all, count, sizeof *all, compare_definitions);
    buffer_print(text, "// Minnow makes this file from the assets folder.\n"
                       "#pragma once\n\n#include <minnow.h>\n\n");
    bool made = true;
    for (size_t i = 0; made && i < count; i++) {
        if (i && strcmp(all[i - 1].identifier, all[i].identifier) == 0) {
            made = check_same(&all[i - 1], &all[i], why);
        } else {
            define(text, all[i].identifier, &all[i].from->item);
        }
    }
    mni_arena_free(&arena);
    return made;
}
