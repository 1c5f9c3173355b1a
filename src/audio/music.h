// What the other parts of sound know of the music.
#pragma once

#include "minnow/core.h"

/// The position, counting on through loops, at which the music's time is next or was lately `seconds`.
int64_t mni_music_position_of(double seconds);
