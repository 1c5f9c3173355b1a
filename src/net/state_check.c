#include "net/state_check.h"

#include <string.h>

static bool is_named_value(const mni_layout *layout, const mni_type *shape, const uint8_t *bytes) {
    for (uint32_t i = 0; i < shape->count; i++) {
        if (memcmp(&layout->members[shape->first + i].offset, bytes, sizeof(uint32_t)) == 0) {
            return true;
        }
    }
    return false;
}

bool mni_state_is_sound(const mni_layout *layout, uint32_t type, const uint8_t *bytes) {
    const mni_type *shape = &layout->types[type];
    bool sound = true;
    if (shape->kind == MNI_TYPE_BOOL) {
        sound = *bytes <= 1;
    } else if (shape->kind == MNI_TYPE_ENUM) {
        // A game may keep flags or any other number in an enum of its own.
        bool is_ours = shape->size == sizeof(uint32_t) && strncmp(layout->names + shape->name, "mn_", 3) == 0;
        sound = !is_ours || memcmp(bytes, &(uint32_t){0}, sizeof(uint32_t)) == 0 ||
                is_named_value(layout, shape, bytes);
    } else if (shape->kind == MNI_TYPE_ARRAY) {
        for (size_t i = 0; sound && i < shape->count; i++) {
            sound = mni_state_is_sound(layout, shape->first, bytes + i * layout->types[shape->first].size);
        }
    } else if (shape->kind == MNI_TYPE_STRUCT) {
        for (uint32_t i = 0; sound && i < shape->count; i++) {
            const mni_member *member = &layout->members[shape->first + i];
            sound = mni_state_is_sound(layout, member->type, bytes + member->offset);
        }
    }
    return sound;
}
