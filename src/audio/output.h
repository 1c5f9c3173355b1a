// The game's side of the device: messages go out, and the time of what is being heard comes back.
#pragma once

#include "platform/audio.h"

typedef struct {
    bool open;
    bool live;      // A device is taking sound. Without one the mixer is skipped along by the clock.
    double heard;   // The frame at the speaker. It never runs backwards.
    int64_t ticked; // Frames' worth of ticks that have run, each counted once.
    mni_audio_report report;
} mni_output_data;

extern mni_output_data mni_output;

/// Opens the device, if need be. That can take a few frames' time.
void mni_output_open(void);
/// Stops the sound and its clock, or lets them go on.
void mni_output_hold(bool held);
void mni_output_send(mni_mix_message message);

/// Seconds as frames. What is negative or NaN is 0, and what is over `most` is that.
int64_t mni_frames_in(double seconds, double most);
uint32_t mni_fade_frames(float seconds);
/// Whether the public function `caller` may make or change a sound now. Reports the misuse if not.
bool mni_may_sound(const char *caller);
/// The value clamped, after reporting a misuse if it is NaN.
float mni_sound_argument(const char *name, float value, float low, float high);
