// Decides how many fixed ticks each frame runs.
#pragma once

#include "minnow/core.h"

/// A zeroed clock starts with one tick on its next frame.
typedef struct {
    bool started;
    uint64_t last_frame; // Nanoseconds.
    double owed;         // Ticks that are due and not yet run. It may stray a little outside 0 to 1.
    double usual_frame;  // A running mean, in ticks.
    float frame_seconds;
} mni_clock;

enum {
    MNI_LONGEST_CATCH_UP = 15, // Ticks. Time lost to a longer stall is dropped, not raced through.
};

/// Returns the number of ticks to run for a frame that starts at `now`.
uint32_t mni_clock_advance(mni_clock *clock, uint64_t now);

/// How far the frame is from the previous tick to the latest, 0 to 1.
float mni_clock_fraction(const mni_clock *clock);
