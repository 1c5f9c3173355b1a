#include "platform/sockets/message_queue.h"

#include <string.h>

bool mni_queue_add(mni_message_queue *queue, mni_bytes message) {
    mni_writer *bytes = &queue->bytes;
    uint16_t size = (uint16_t)message.size;
    if (bytes->count + sizeof size + size > MNI_QUEUE_LIMIT && queue->start) {
        bytes->count -= queue->start;
        memmove(bytes->items, bytes->items + queue->start, bytes->count);
        queue->start = 0;
    }
    bool fits = bytes->count + sizeof size + size <= MNI_QUEUE_LIMIT;
    if (fits) {
        mni_write_bytes(bytes, &size, sizeof size);
        mni_write_bytes(bytes, message.data, size);
    }
    return fits;
}

size_t mni_queue_take(mni_message_queue *queue, uint8_t *message) {
    uint16_t size = 0;
    if (queue->bytes.count) {
        memcpy(&size, queue->bytes.items + queue->start, sizeof size);
        memcpy(message, queue->bytes.items + queue->start + sizeof size, size);
        queue->start += sizeof size + size;
    }
    if (queue->start == queue->bytes.count) {
        queue->start = queue->bytes.count = 0;
    }
    return size;
}
