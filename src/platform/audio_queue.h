// Carries messages to a mixer on another thread of this process, and reports back, with no lock.
// Only the game's thread allocates and frees.
#pragma once

#include "platform/audio.h"

// For the game's thread. No other thread may be mixing during open and close.
void mni_audio_queue_open(void);
void mni_audio_queue_close(void);
void mni_audio_queue_send(const mni_mix_message *message);
void mni_audio_queue_flush(void);
mni_audio_report mni_audio_queue_latest_report(void);

// For the thread that mixes, which is the game's when there is no device.
void mni_audio_queue_deliver(void);
/// Delivers, mixes, and reports that at `nanoseconds` the device had `buffered` earlier frames to play.
void mni_audio_queue_render(float *samples, uint32_t frames, uint64_t nanoseconds, double buffered);
