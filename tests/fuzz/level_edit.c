// Whatever map the editor is given, an edit either fails or leaves one that parses, and no edit changes
// nothing.
#include "tool/editor/level_edit.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    mni_arena arena = {0};
    mni_bytes original = {mni_arena_copy(&arena, data, size), size}, edited;
    const level_property properties[] = {{"gold", LEVEL_INT, "1"}, {"note", LEVEL_TEXT, NULL}};
    const level_object objects[] = {{LEVEL_ADD, .layer = LEVEL_NONE, .id = 1, .shape = MN_OBJECT_POINT,
                                     .properties = properties, .property_count = 2},
                                    {LEVEL_COPY, .id = 2, .name = "a", .type = "b",
                                     .points = &(mn_vec2){1, 2}, .point_count = 1, .properties = properties,
                                     .property_count = 2},
                                    {LEVEL_REMOVE}};
    failure why;
    if (level_edit(&arena, "map.tmx", original, &(level_changes){0}, &edited, &why) &&
        edited.data != original.data) {
        abort();
    }
    level_edit(&arena, "map.tmx", original, &(level_changes){&(level_cell){.gid = 1}, 1, objects, 1}, &edited,
               &why);
    level_edit(&arena, "map.tmx", original, &(level_changes){.objects = objects, .object_count = 3}, &edited,
               &why);
    mni_arena_free(&arena);
    return 0;
}
