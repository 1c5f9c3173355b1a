// Records what a headless run would have played.
#pragma once

#include "tool/base/failure.h"

/// Mixes each tick's sound from now on. It comes before the game's first tick.
void audio_out_start(void);
/// Writes what has been mixed as a 16-bit, 48 kHz stereo WAV file.
bool audio_out_write(const char *path, failure *why);
