#include "tool/check/syntax.h"

#include <jansson.h>
#include <string.h>

// clang leaves a file or line out when it is the same as the last one written, so order matters.
typedef struct {
    mni_arena *arena;
    const char *file;
    int32_t line;
} reader;

static const char *text_of(reader *from, const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? mni_arena_copy(from->arena, text, strlen(text)) : "";
}

// A pointer is spelt as one even under a typedef or typeof, as mn_each declares its item.
static const char *type_of(reader *from, const json_t *type) {
    const char *plain = text_of(from, type, "desugaredQualType");
    return *plain && plain[strlen(plain) - 1] == '*' ? plain : text_of(from, type, "qualType");
}

static void follow_places(reader *from, json_t *value) {
    if (json_object_get(value, "offset")) {
        const json_t *line = json_object_get(value, "line");
        from->file = json_object_get(value, "file") ? text_of(from, value, "file") : from->file;
        from->line = line ? (int32_t)json_integer_value(line) : from->line;
        return;
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        follow_places(from, json_object_iter_value(at));
    }
}

static void read_node(reader *from, json_t *json, syntax *node) {
    const json_t *range = json_object_get(json, "range");
    const json_t *target = json_object_get(json, "referencedDecl");
    const char *storage = json_string_value(json_object_get(json, "storageClass"));
    follow_places(from, json_object_get(json, "loc"));
    follow_places(from, json_object_get(range, "begin"));
    *node = (syntax){
        .kind = text_of(from, json, "kind"),
        .name = text_of(from, target ? target : json, json_object_get(json, "value") ? "value" : "name"),
        .refers_to = text_of(from, target, "kind"),
        .type = type_of(from, json_object_get(json, "type")),
        .operation = text_of(from, json, json_object_get(json, "opcode") ? "opcode" : "castKind"),
        .file = from->file,
        .line = from->line,
        .is_static = storage && strcmp(storage, "static") == 0,
    };
    follow_places(from, json_object_get(range, "end"));

    // A partly filled array's initialisers come under another key.
    const json_t *inner =
        json_object_get(json, json_object_get(json, "array_filler") ? "array_filler" : "inner");
    syntax *children = mni_new(from->arena, syntax, json_array_size(inner));
    for (; node->child_count < json_array_size(inner); node->child_count++) {
        read_node(from, json_array_get(inner, node->child_count), &children[node->child_count]);
    }
    node->children = children;
}

// Most of a dump is indentation, and members that nothing here reads. Each of those has a line to itself, and
// goes unless it is the last of its object or names a pointer type.
static size_t compact(char *dump, size_t size) {
    static const char *const unread[] = {
        "\"id\"",         "\"col\"", "\"valueCategory\"", "\"typeAliasDeclId\"", "\"desugaredQualType\"",
        "\"mangledName\""};
    char *to = dump;
    for (const char *line = dump, *end; line < dump + size; line = end + 1) {
        line += strspn(line, " ");
        end = line + strcspn(line, "\n");
        bool kept = true, may_go = end - line > 2 && end[-1] == ',' && end[-3] != '*';
        for (int32_t i = 0; kept && may_go && i < MN_COUNT(unread); i++) {
            kept = strncmp(line, unread[i], strlen(unread[i])) != 0;
        }
        if (kept) {
            memmove(to, line, (size_t)(end - line));
            to += end - line;
        }
    }
    return (size_t)(to - dump);
}

bool syntax_read(mni_arena *arena, const command_line *compile, syntax *root, failure *why) {
    command_line line = {0};
    command_add_all(&line, compile->items, compile->count);
    command_add(&line, "-w", "-fsyntax-only", "-Xclang", "-ast-dump=json");
    buffer dump = {0};
    bool read = process_run(&line, &dump, why);
    json_error_t error;
    json_t *json = read ? json_loadb(dump.items, compact(dump.items, dump.count), 0, &error) : NULL;
    if (json) {
        read_node(&(reader){arena, "", 0}, json, root);
    } else if (read) {
        read = fail(why, "cannot read the syntax tree that clang wrote: %s", error.text);
    }
    json_decref(json);
    buffer_free(&dump);
    command_free(&line);
    return read;
}

bool syntax_is(const syntax *node, const char *kind) {
    return strcmp(node->kind, kind) == 0;
}

const syntax *syntax_bare(const syntax *node) {
    while (node->child_count == 1 && (syntax_is(node, "ParenExpr") || strstr(node->kind, "CastExpr"))) {
        node = node->children;
    }
    return node;
}
