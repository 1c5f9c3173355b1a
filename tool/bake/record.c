#include "tool/bake/record.h"

#include <string.h>

enum {
    ALIGNMENT = 8
};

typedef struct {
    uint32_t type, kind, id;
    uint32_t text_size;
    uint64_t value, contents_size;
} stored_record;

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

void record_write(buffer *to, const record *item) {
    size_t start = buffer_add(to, NULL, sizeof(stored_record));
    const char *texts[] = {item->name, item->prefix, item->handle_type};
    for (int32_t i = 0; i < MN_COUNT(texts); i++) {
        buffer_add(to, texts[i], texts[i] ? strlen(texts[i]) + 1 : 1);
    }
    buffer_align(to, ALIGNMENT);
    stored_record head = {.type = item->type,
                          .kind = item->kind,
                          .id = item->id,
                          .text_size = (uint32_t)(to->count - start - sizeof head),
                          .value = item->value,
                          .contents_size = item->contents.size};
    memcpy(to->items + start, &head, sizeof head);
    mni_reserve(to, to->count + aligned(item->contents.size) + 1); // Or the padding could double a large one.
    buffer_add(to, item->contents.data, item->contents.size);
    buffer_align(to, ALIGNMENT);
}

bool record_next(mni_bytes *rest, record *item) {
    stored_record head;
    if (rest->size < sizeof head) {
        return false;
    }
    memcpy(&head, rest->data, sizeof head);
    *item = (record){.type = (record_type)head.type,
                     .kind = head.kind,
                     .id = head.id,
                     .value = head.value,
                     .name = (const char *)rest->data + sizeof head,
                     .contents = {rest->data + sizeof head + head.text_size, head.contents_size}};
    item->prefix = item->name + strlen(item->name) + 1;
    item->handle_type = item->prefix + strlen(item->prefix) + 1;
    size_t size = sizeof head + head.text_size + aligned(head.contents_size);
    *rest = (mni_bytes){rest->data + size, rest->size - size};
    return true;
}
