// An 8-tap windowed sinc on 16-bit samples, so that a frame is one multiply-add instruction.
#include "audio/resample.h"

#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

typedef int16_t shorts __attribute__((vector_size(16)));
typedef int32_t ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

enum {
    PHASE_BITS = 10, // Taking the nearest phase adds noise at -88 dB to a 1 kHz tone.
    ONE = 1 << 14,
};

static shorts kernels[1 << PHASE_BITS];

/// The Kaiser window with a beta of 7, unscaled, by the series of the Bessel function.
static double window(double offset) {
    double sum = 1, term = 1;
    for (int32_t k = 1; k < 20; k++) {
        term *= 7.0 * 7 / 4 * (1 - offset * offset / 16) / (k * k);
        sum += term;
    }
    return sum;
}

void mni_resample_prepare(void) {
    kernels[0][MNI_TAPS_BEFORE] = ONE;
    for (int32_t phase = 1; phase < 1 << PHASE_BITS; phase++) {
        // The sine in sinc has the same size at every tap, so scaling the sum to 1 cancels it.
        double weights[MNI_TAPS], sum = 0;
        for (int32_t tap = 0; tap < MNI_TAPS; tap++) {
            double offset = tap - MNI_TAPS_BEFORE - (double)phase / (1 << PHASE_BITS);
            weights[tap] = (tap % 2 ? -1 : 1) * window(offset) / offset;
            sum += weights[tap];
        }
        double owed = 0; // Each tap makes up for the rounding of the one before.
        for (int32_t tap = 0; tap < MNI_TAPS; tap++) {
            owed += weights[tap] / sum * ONE;
            kernels[phase][tap] = (int16_t)(owed + __builtin_copysign(0.5, owed));
            owed -= kernels[phase][tap];
        }
    }
}

/// Four numbers whose sum is the frame at `position`.
static inline ints partial_sums(const int16_t *samples, uint64_t position) {
    shorts taps, kernel = kernels[(uint32_t)position >> (32 - PHASE_BITS)];
    memcpy(&taps, samples + (position >> 32), sizeof taps);
#if defined(__SSE2__)
    return (ints)_mm_madd_epi16((__m128i)taps, (__m128i)kernel);
#elif defined(__ARM_NEON)
    int16x8_t a = (int16x8_t)taps, b = (int16x8_t)kernel;
    return (ints)vmlal_s16(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vget_high_s16(a), vget_high_s16(b));
#elif defined(__wasm_simd128__)
    return (ints)wasm_i32x4_dot_i16x8((v128_t)taps, (v128_t)kernel);
#else
    ints sums = {0};
    for (int32_t tap = 0; tap < MNI_TAPS; tap++) {
        sums[tap / 2] += taps[tap] * kernel[tap];
    }
    return sums;
#endif
}

static inline ints add_pairs(ints a, ints b) {
    return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
}

void mni_resample(const int16_t *samples, uint32_t fraction, uint64_t step, float *to, uint32_t frames) {
    uint64_t position = fraction;
    for (uint32_t i = 0; i < frames; i += MNI_LANES, position += MNI_LANES * step) {
        ints low = add_pairs(partial_sums(samples, position), partial_sums(samples, position + step));
        ints high =
            add_pairs(partial_sums(samples, position + 2 * step), partial_sums(samples, position + 3 * step));
        floats made = __builtin_convertvector(add_pairs(low, high), floats) * (1.0f / ONE / 32768);
        memcpy(to + i, &made, sizeof made);
    }
}

void mni_accumulate(float *sum, const float *samples, uint32_t frames, float first_gain, float last_gain) {
    float slope = (last_gain - first_gain) / (float)frames;
    floats gains = first_gain + slope * (floats){0, 1, 2, 3};
    uint32_t i = 0;
    for (; i + MNI_LANES <= frames; i += MNI_LANES, gains += MNI_LANES * slope) {
        floats total, added;
        memcpy(&total, sum + i, sizeof total);
        memcpy(&added, samples + i, sizeof added);
        total += added * gains;
        memcpy(sum + i, &total, sizeof total);
    }
    for (; i < frames; i++) {
        sum[i] += samples[i] * (first_gain + slope * (float)i);
    }
}
