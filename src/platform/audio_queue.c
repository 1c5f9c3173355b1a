#include "platform/audio_queue.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

// The messages are one list: oldest ... delivered ... flushed ... newest. Those before `delivered` are used
// again, so it never overflows and a steady frame allocates nothing.
typedef struct node {
    struct node *next;
    mni_mix_message message;
    const uint8_t *retired; // The sound that this message replaced.
} node;

static node *oldest, *newest;
static _Atomic(node *) delivered, flushed;

// Each thread owns one report, and swaps it with the spare.
enum {
    FRESH = 4
};
static mni_audio_report reports[3];
static uint32_t writing, reading;
static _Atomic uint32_t spare;

void mni_audio_queue_open(void) {
    mni_mixer_reset();
    delivered = flushed = oldest = newest = mni_allocate(1, sizeof(node));
    memset(reports, 0, sizeof reports);
    writing = 0, reading = 1, spare = 2;
}

void mni_audio_queue_close(void) {
    mni_audio_queue_flush();
    mni_audio_queue_deliver();
    for (uint32_t slot = 0; slot < MNI_MIXER_SLOTS; slot++) {
        free((uint8_t *)mni_mixer_receive(&(mni_mix_message){MNI_MIX_LOAD, .slot = slot}));
    }
    while (oldest) {
        node *next = oldest->next;
        free((uint8_t *)oldest->retired);
        free(oldest);
        oldest = next;
    }
}

void mni_audio_queue_send(const mni_mix_message *message) {
    node *added = oldest;
    if (oldest != delivered) {
        oldest = oldest->next;
        free((uint8_t *)added->retired);
    } else {
        added = mni_allocate(1, sizeof *added);
    }
    *added = (node){.message = *message};
    if (message->sound.size) {
        uint8_t *copy = mni_allocate(message->sound.size, 1);
        added->message.sound.data = memcpy(copy, message->sound.data, message->sound.size);
    }
    newest = newest->next = added;
}

void mni_audio_queue_flush(void) {
    flushed = newest;
}

void mni_audio_queue_deliver(void) {
    node *last = flushed;
    for (node *each = delivered; each != last;) {
        each = each->next;
        each->retired = mni_mixer_receive(&each->message);
    }
    delivered = last;
}

void mni_audio_queue_render(float *samples, uint32_t frames, uint64_t nanoseconds, double buffered) {
    mni_audio_queue_deliver();
    double heard = (double)mni_mixer_read_status()->mixed - buffered;
    mni_mixer_render(samples, frames);
    reports[writing] = (mni_audio_report){*mni_mixer_read_status(), nanoseconds, heard};
    writing = atomic_exchange(&spare, writing | FRESH) % FRESH;
}

mni_audio_report mni_audio_queue_latest_report(void) {
    if (spare & FRESH) {
        reading = atomic_exchange(&spare, reading) % FRESH;
    }
    return reports[reading];
}
