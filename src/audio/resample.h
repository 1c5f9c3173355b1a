// The mixer's inner loops.
#pragma once

#include <stdint.h>

enum {
    MNI_TAPS = 8,        // Samples that make each frame.
    MNI_TAPS_BEFORE = 3, // Those of them before its position.
    MNI_LANES = 4,       // Frames made at once.
};

void mni_resample_prepare(void);

/// Makes `frames` frames, a multiple of MNI_LANES, from -1 to 1. The first is `fraction` past
/// samples[MNI_TAPS_BEFORE], and each is `step` on. Both are in units of 2^-32 samples.
void mni_resample(const int16_t *samples, uint32_t fraction, uint64_t step, float *to, uint32_t frames);

/// Adds samples to `sum` at a gain that runs evenly from `first_gain` towards `last_gain`.
void mni_accumulate(float *sum, const float *samples, uint32_t frames, float first_gain, float last_gain);
