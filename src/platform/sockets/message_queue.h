// Whole messages, first in and first out, in a bounded amount of memory.
#pragma once

#include "base/wire.h"

enum {
    MNI_QUEUE_LIMIT = 128 * 1024, // Bytes.
};

/// A zeroed queue is empty; free(bytes.items) ends it.
typedef struct {
    mni_writer bytes;
    size_t start;
} mni_message_queue;

/// The bytes that it holds, which count towards the limit.
static inline size_t mni_queue_size(const mni_message_queue *queue) {
    return queue->bytes.count - queue->start;
}

/// False when there is no room. A message is not empty.
bool mni_queue_add(mni_message_queue *queue, mni_bytes message);
/// Copies out the oldest message, and returns its size, or 0 when there is none.
size_t mni_queue_take(mni_message_queue *queue, uint8_t *message);
