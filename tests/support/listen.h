// Runs a world on the null port, a tick at a time, and keeps what it would have played.
#pragma once

#include "minnow.h"

enum {
    TICK_FRAMES = 800
};

/// Frames that have been played: heard[frame][side].
extern float (*heard)[2];
extern int32_t heard_count;

/// Starts a headless world, in place of any earlier one. `update` may be null.
void listen_open(void (*update)(void));
/// The same in real time, with the null audio device plugged in or not. The test plays the device.
void listen_open_live(bool plugged_in);
void listen_for(int32_t ticks);
/// Runs the frame that comes at a time on the system clock, and returns the music time that it is given.
double live_frame(double seconds);

/// A made sound: a cosine, so that it starts and ends as abruptly as can be.
mn_sound make_tone(const char *name, double hertz, double level, double seconds, int32_t rate);
/// The amplitude of one frequency in the frames from `first`.
double level_of(double hertz, int32_t side, int32_t first, int32_t count);
/// The largest step between neighbouring samples.
double largest_step(void);
/// The first frame from `first` that is not silent, or -1.
int32_t first_sound(int32_t first);

typedef struct {
    double clock, raw; // The worst error in seconds, of the music clock and of the count of frames mixed.
} clock_errors;

/// Plays music on a device whose callbacks come late by up to 8 ms or half a buffer, and one in fifty by
/// up to most of a buffer. Errors count after the first three seconds.
/// Asserts that the clock never steps back or jumps.
clock_errors simulate_device(uint32_t buffer_frames, double drift, double seconds);
