// Delay, jitter, loss and reordering, added to what a transport sends.
#pragma once

#include "platform/net.h"

typedef struct {
    int32_t lag;  // Milliseconds, give or take a fifth.
    int32_t loss; // Percent. A reliable packet comes late instead.
    uint64_t seed;
} bad_network;

/// Takes `inner` over.
mni_transport *bad_network_wrap(mni_transport *inner, bad_network faults);
