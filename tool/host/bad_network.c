#include "tool/host/bad_network.h"

#include "minnow/random.h"
#include "platform/platform.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t due; // Milliseconds.
    uint32_t link;
    bool reliable;
    uint8_t *bytes;
    size_t size;
} held_packet;

typedef struct {
    mni_transport transport, *inner;
    bad_network faults;
    mn_rng rng;
    MNI_ARRAY(held_packet) held;
    uint64_t last_reliable;
} spoiler;

static uint64_t milliseconds(void) {
    return mni_platform_nanoseconds() / 1000000;
}

static void release_until(spoiler *self, uint64_t time) {
    size_t kept = 0;
    for (size_t i = 0; i < self->held.count; i++) {
        held_packet packet = self->held.items[i];
        if (packet.due > time) {
            self->held.items[kept++] = packet;
        } else {
            self->inner->send(self->inner, packet.link, (mni_bytes){packet.bytes, packet.size},
                              packet.reliable);
            free(packet.bytes);
        }
    }
    self->held.count = kept;
}

static void hold(mni_transport *transport, uint32_t link, mni_bytes bytes, bool reliable) {
    spoiler *self = (spoiler *)transport;
    int32_t lag = self->faults.lag;
    uint64_t due = milliseconds() + (uint64_t)mn_random_int(&self->rng, lag - lag / 5, lag + lag / 5);
    while (mn_random_int(&self->rng, 0, 99) < self->faults.loss) {
        if (!reliable) {
            return;
        }
        due += 2 * (uint64_t)lag;
    }
    if (reliable) {
        due = self->last_reliable = due > self->last_reliable ? due : self->last_reliable;
    }
    *mni_push(&self->held) = (held_packet){
        due, link, reliable, memcpy(mni_allocate(bytes.size, 1), bytes.data, bytes.size), bytes.size};
    release_until(self, milliseconds());
}

static bool poll_inner(mni_transport *transport, mni_link_event *event) {
    spoiler *self = (spoiler *)transport;
    release_until(self, milliseconds());
    return self->inner->poll(self->inner, event);
}

static void close_both(mni_transport *transport) {
    spoiler *self = (spoiler *)transport;
    release_until(self, UINT64_MAX);
    self->inner->close(self->inner);
    free(self->held.items);
    free(self);
}

mni_transport *bad_network_wrap(mni_transport *inner, bad_network faults) {
    spoiler *self = mni_allocate(1, sizeof *self);
    *self = (spoiler){{poll_inner, hold, close_both}, inner, faults, mn_rng_seeded(faults.seed)};
    return &self->transport;
}
