// Remembers what recent ticks did to the sound, so that a tick that runs again does only what is new.
#pragma once

#include "minnow/core.h"

/// Names a deed by the tick, `what` it is, and how many like it the tick has done: never 0, and the same on
/// every device. True when it has not been done before. If the tick later runs without it, the voice with
/// that id is stopped.
bool mni_sound_once(uint64_t what, uint32_t *id);

/// Whether this tick is running again long after its time, as in a rewind.
bool mni_sound_is_stale(void);
