// Keeps track of the loops that `update` has started, and starts those of a state that has come from
// elsewhere.
#pragma once

#include "platform/mixer.h"

/// Sends a message about effects, and notes what it does to the loops. `sound` is the id of one being played.
void mni_loops_send(mni_mix_message message, uint32_t sound);
