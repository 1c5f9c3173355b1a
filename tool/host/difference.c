#include "tool/host/difference.h"

#include "sim/world.h"

#include <inttypes.h>
#include <string.h>

// Moves `offset` back to the start of the number that holds it.
static const mni_type *leaf_at(const mni_layout *layout, uint32_t *offset) {
    const mni_type *shape = &layout->types[layout->state_type];
    uint32_t start = 0;
    while (shape->kind >= MNI_TYPE_ARRAY) {
        if (shape->kind == MNI_TYPE_ARRAY) {
            shape = &layout->types[shape->first];
            start += (*offset - start) / shape->size * shape->size;
            continue;
        }
        const mni_member *member = &layout->members[shape->first];
        while (*offset - start - member->offset >= layout->types[member->type].size) {
            member++;
        }
        start += member->offset;
        shape = &layout->types[member->type];
    }
    *offset = start;
    return shape;
}

static void print_value(buffer *text, const mni_type *shape, const uint8_t *bytes) {
    union {
        uint64_t bits;
        float single;
        double wide;
    } value = {0};
    memcpy(&value, bytes, shape->size < sizeof value ? shape->size : sizeof value);
    if (shape->kind == MNI_TYPE_FLOAT) {
        buffer_print(text, "%.*g", shape->size == sizeof(float) ? 9 : 17,
                     shape->size == sizeof(float) ? (double)value.single : value.wide);
    } else if (shape->kind == MNI_TYPE_SIGNED) {
        uint64_t sign = (uint64_t)1 << (shape->size * 8 - 1) % 64;
        buffer_print(text, "%" PRId64, (int64_t)((value.bits ^ sign) - sign));
    } else {
        buffer_print(text, "%" PRIu64, value.bits);
    }
}

bool difference_print(buffer *text, const uint8_t *state, const char *here, const uint8_t *other,
                      const char *there) {
    const mni_layout *layout = mni_world.layout;
    uint32_t offset = 0;
    while (offset < mni_world.state_size &&
           !((state[offset] ^ other[offset]) & mni_world.hash_mask[offset])) {
        offset++;
    }
    if (offset == mni_world.state_size) {
        return false;
    }
    char path[256];
    mni_layout_path(layout, layout->state_type, offset, path, sizeof path);
    const mni_type *shape = leaf_at(layout, &offset);
    buffer_print(text, "%s is ", *path ? path : "the state");
    print_value(text, shape, state + offset);
    buffer_print(text, " %s and ", here);
    print_value(text, shape, other + offset);
    buffer_print(text, " %s", there);
    return true;
}
