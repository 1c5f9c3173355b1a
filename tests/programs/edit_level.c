// edit_level ORIGINAL LEVEL CHANGES: saves LEVEL as the editor would, had it opened ORIGINAL. CHANGES is
// JSON.
#include "tool/base/file.h"
#include "tool/editor/level_edit.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

static mni_arena arena;

static uint32_t whole(const json_t *from, const char *key) {
    return (uint32_t)json_integer_value(json_object_get(from, key));
}

static mn_vec2 point(const json_t *pair) {
    return mn_v2((float)json_number_value(json_array_get(pair, 0)),
                 (float)json_number_value(json_array_get(pair, 1)));
}

static level_object read_object(const json_t *from) {
    const json_t *points = json_object_get(from, "points"), *properties = json_object_get(from, "properties");
    mn_vec2 *path = mni_new(&arena, mn_vec2, json_array_size(points));
    level_property *list = mni_new(&arena, level_property, json_array_size(properties));
    for (size_t i = 0; i < json_array_size(points); i++) {
        path[i] = point(json_array_get(points, i));
    }
    for (size_t i = 0; i < json_array_size(properties); i++) {
        json_t *each = json_array_get(properties, i);
        list[i] = (level_property){json_string_value(json_array_get(each, 0)),
                                   (level_property_type)json_integer_value(json_array_get(each, 1)),
                                   json_string_value(json_array_get(each, 2))};
    }
    return (level_object){.action = (level_action)whole(from, "action"),
                          .index = whole(from, "index"),
                          .layer = whole(from, "layer"),
                          .shape = (mn_object_shape)whole(from, "shape"),
                          .id = whole(from, "id"),
                          .name = json_string_value(json_object_get(from, "name")),
                          .type = json_string_value(json_object_get(from, "type")),
                          .moves = json_object_get(from, "position"),
                          .position = point(json_object_get(from, "position")),
                          .points = path,
                          .point_count = json_array_size(points),
                          .properties = list,
                          .property_count = json_array_size(properties)};
}

int main(int argc, char **argv) {
    json_t *list = argc == 4 ? json_loads(argv[3], 0, NULL) : NULL;
    if (!list) {
        return 2;
    }
    level_cell *cells = mni_new(&arena, level_cell, json_array_size(list));
    level_object *objects = mni_new(&arena, level_object, json_array_size(list));
    level_changes changes = {.cells = cells, .objects = objects};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *each = json_array_get(list, i);
        uint32_t value = whole(each, "value");
        if (json_object_get(each, "action")) {
            objects[changes.object_count++] = read_object(each);
        } else {
            cells[changes.cell_count++] = (level_cell){whole(each, "layer"),
                                                       {(int32_t)whole(each, "x"), (int32_t)whole(each, "y")},
                                                       value,
                                                       mn_rgba((uint8_t)(value >> 24), (uint8_t)(value >> 16),
                                                               (uint8_t)(value >> 8), (uint8_t)value)};
        }
    }
    mni_bytes original, edited;
    const char *written = NULL;
    failure why;
    bool saved = file_read(&arena, argv[1], &original, &why) &&
                 level_edit(&arena, argv[2], original, &changes, &edited, &why) &&
                 level_save(&arena, argv[2], original, edited, &written, &why);
    puts(saved ? written : why.message);
    json_decref(list);
    mni_arena_free(&arena);
    return !saved;
}
