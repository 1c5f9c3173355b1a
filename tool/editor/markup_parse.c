// expat and jansson find where each part ends; this only cuts the text up at those places.
#include "tool/editor/markup.h"

#include <expat.h>
#include <jansson.h>
#include <string.h>

#define SPACES " \t\r\n"

typedef struct {
    mni_arena *arena;
    const char *rest; // What no node holds yet.
    XML_Parser parser;
    const char *parsed; // Where expat started.
    markup_node *open;
} cutter;

static const char *cut(cutter *text, size_t length) {
    text->rest += length;
    return length ? mni_arena_copy(text->arena, text->rest - length, length) : "";
}

static const char *cut_to_event(cutter *text) {
    const char *event = text->parsed + XML_GetCurrentByteIndex(text->parser);
    return cut(text, event > text->rest ? (size_t)(event - text->rest) : 0);
}

static void open_element(void *user, const char *name, const char **attributes) {
    cutter *text = user;
    markup_node *node = text->open = markup_new_node(text->arena, text->open, name);
    node->lead = cut_to_event(text);
    node->head = cut(text, (size_t)XML_GetCurrentByteCount(text->parser));
    for (; *attributes; attributes += 2) {
        node->label =
            strcmp(attributes[0], "name") ? node->label : mni_format(text->arena, "%s", attributes[1]);
    }
}

static void close_element(void *user, const char *name) {
    (void)name;
    cutter *text = user;
    text->open->tail = cut_to_event(text);
    text->open->close = cut(text, (size_t)XML_GetCurrentByteCount(text->parser));
    text->open = text->open->parent;
}

// An entity's elements have no place of their own in the text, so it stays a reference.
static void keep_as_text(void *user, const char *text, int length) {
    (void)user, (void)text, (void)length;
}

static void cut_xml(cutter *text) {
    text->parsed = text->rest + strspn(text->rest, SPACES);
    text->parser = XML_ParserCreate("UTF-8");
    XML_SetUserData(text->parser, text);
    XML_SetElementHandler(text->parser, open_element, close_element);
    XML_SetDefaultHandler(text->parser, keep_as_text);
    XML_Parse(text->parser, text->parsed, (int)strlen(text->parsed), XML_TRUE);
    XML_ParserFree(text->parser);
}

// Returns the length of the string at `at`, quotes included.
static size_t read_string(mni_arena *arena, const char *at, const char **decoded) {
    json_error_t end;
    json_t *value = json_loads(at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &end);
    *decoded = mni_format(arena, "%s", json_is_string(value) ? json_string_value(value) : "");
    json_decref(value);
    return (size_t)end.position;
}

static void cut_json(cutter *text, markup_node *parent, bool has_key) {
    markup_node *node = markup_new_node(text->arena, parent, "");
    node->lead = cut(text, strspn(text->rest, SPACES));
    size_t key = has_key ? read_string(text->arena, text->rest, &node->name) : 0;
    key += strspn(text->rest + key, SPACES ":");
    char first = text->rest[key];
    bool has_brackets = first == '{' || first == '[';
    node->head = cut(text, key + has_brackets);
    if (first == '"') {
        const char *decoded = NULL;
        node->tail = cut(text, read_string(text->arena, text->rest, &decoded));
        parent->label = strcmp(node->name, "name") ? parent->label : decoded;
        return;
    }
    size_t numbers = strspn(text->rest, SPACES "0123456789,.+-eE");
    if (!has_brackets) {
        node->tail = cut(text, strcspn(text->rest, SPACES ",]}"));
    } else if (strcmp(node->name, "data") == 0 && text->rest[numbers] == ']') {
        node->tail = cut(text, numbers);
    } else {
        for (bool more = !strchr("]}", text->rest[strspn(text->rest, SPACES)]); more;) {
            cut_json(text, node, first == '{');
            more = text->rest[strspn(text->rest, SPACES)] == ',';
            node->last_child->trail = cut(text, more ? strspn(text->rest, SPACES) : 0);
            text->rest += more;
        }
        node->tail = cut(text, strspn(text->rest, SPACES));
    }
    node->close = cut(text, has_brackets);
}

markup markup_parse(mni_arena *arena, const char *text) {
    markup file = {arena, text[strspn(text, SPACES)] == '{', strstr(text, "\r\n") ? "\r\n" : "\n"};
    markup_node *document = markup_new_node(arena, NULL, "");
    cutter pieces = {arena, text, .open = document};
    if (file.is_json) {
        cut_json(&pieces, document, false);
    } else {
        cut_xml(&pieces);
    }
    file.root = document->first_child;
    file.root->trail = pieces.rest;
    return file;
}
