// A Tiled map is read twice: by the importer, for its meaning, and as markup, to be changed.
#include "tool/editor/level_formats.h"

#include "tool/base/file.h"

#include <SDL3/SDL_stdinc.h>
#include <stdlib.h>
#include <string.h>

static bool is_layer(const char *element) {
    return !strcmp(element, "layer") || !strcmp(element, "objectgroup") || !strcmp(element, "imagelayer") ||
           !strcmp(element, "group");
}

// Pairs the children of a layer, or of the map, in the importer's order.
static void list_parts(tiled_editor *editor, tiled_part parent) {
    bool holds_objects = tiled_is(parent.read, "objectgroup");
    const markup_node *list = editor->file.is_json
                                  ? markup_child(parent.written, holds_objects ? "objects" : "layers")
                                  : parent.written;
    markup_node *written = list ? list->first_child : NULL;
    for (tiled_node *read = parent.read->first_child; read; read = read->next) {
        if (holds_objects ? !tiled_is(read, "object") : !is_layer(read->name)) {
            continue;
        }
        while (written && !editor->file.is_json && strcmp(written->name, read->name) != 0) {
            written = written->next;
        }
        if (!written || (editor->file.is_json && *written->close != '}')) {
            tiled_fail(&editor->reader, read,
                       "it is written in a way that cannot be edited; save the map from Tiled first");
            return;
        }
        tiled_part part = {read, written,
                           mn_add(parent.offset, tiled_pair(&editor->reader, read, "offsetx", "offsety", 0))};
        if (holds_objects) {
            *mni_push(&editor->objects) = part;
        } else {
            *mni_push(&editor->layers) = part;
        }
        if (!holds_objects && (tiled_is(read, "group") || tiled_is(read, "objectgroup"))) {
            list_parts(editor, part);
        }
        written = written->next;
    }
}

// Writes text in the encoding of `original`, with its byte order mark.
static void encode_like(mni_bytes original, const char *text, buffer *output) {
    bool is_little = original.data[0] == 0xFF, is_big = original.data[0] == 0xFE;
    buffer_add(output, original.data, is_little || is_big ? 2 : original.data[0] == 0xEF ? 3 : 0);
    if (!is_little && !is_big) {
        buffer_add(output, text, strlen(text));
        return;
    }
    char *wide = SDL_iconv_string(is_big ? "UTF-16BE" : "UTF-16LE", "UTF-8", text, strlen(text) + 1);
    for (const char *at = wide; at && (at[0] || at[1]); at += 2) {
        buffer_add(output, at, 2);
    }
    SDL_free(wide);
}

bool tiled_edit(mni_arena *arena, const char *path, mni_bytes original, const level_changes *changes,
                buffer *output, failure *why) {
    tiled_node *root = NULL;
    const char *text = NULL;
    if (!tiled_parse(arena, path, original, "map", &root, why) ||
        !file_decode_text(arena, path, original, &text, why)) {
        return false;
    }
    tiled_editor editor = {
        {.map = {.arena = arena, .path = path}, .why = why}, root, markup_parse(arena, text)};
    tiled_reader *reader = &editor.reader;
    tiled_read_shape(reader, root);
    list_parts(&editor, (tiled_part){root, editor.file.root});
    bool *has_changes = mni_new(arena, bool, editor.layers.count);
    for (size_t i = 0; i < changes->cell_count && !reader->failed; i++) {
        uint32_t layer = changes->cells[i].layer;
        if (layer >= editor.layers.count || !tiled_is(editor.layers.items[layer].read, "layer")) {
            tiled_fail(reader, root, "an edit names layer %u, which is not a tile layer", layer);
        } else if (!has_changes[layer]) {
            has_changes[layer] = true;
            tiled_edit_cells(&editor, layer, changes);
        }
    }
    tiled_edit_objects(&editor, changes);
    buffer printed = {0};
    markup_print(&editor.file, editor.file.root, &printed);
    // A fault in the editor must never cost someone their level.
    bool edited = !reader->failed && tiled_parse(arena, path, buffer_bytes(&printed), "map", &root, why);
    if (edited && strcmp(printed.items, text) != 0) {
        encode_like(original, printed.items, output);
    }
    buffer_free(&printed);
    free(editor.layers.items);
    free(editor.objects.items);
    return edited;
}
