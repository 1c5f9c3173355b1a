// Finds which frame is being heard now, from reports that come in steps and come late.
// Each report is a bound from below, so the estimate is the straight line that rests on top of them.
#pragma once

#include "minnow/core.h"

enum {
    MNI_CLOCK_POINTS = 64
};

/// How far the sound was ahead of the system clock, and when. Both are in seconds.
typedef struct {
    double time, lead;
} mni_clock_point;

/// A zeroed one knows nothing.
typedef struct {
    mni_clock_point points[MNI_CLOCK_POINTS]; // The highest of each second, oldest first.
    uint32_t count;
    double second_ends;
    mni_clock_point on_line;
    double drift; // The line's slope.
    struct {
        uint32_t count;
        double lateness_sum, least_lateness;
        mni_clock_point best;
    } recent; // Reports since the last check for a lasting change of latency.
} mni_clock;

/// Notes that by system `time`, at least `heard` seconds of sound had been heard.
void mni_clock_observe(mni_clock *clock, double time, double heard);
/// The seconds of sound heard by `time`. It needs one observation first.
double mni_clock_estimate(const mni_clock *clock, double time);
