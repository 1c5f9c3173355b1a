// A sound in the pack: a header, then either 16-bit samples, a channel at a time, or an Ogg Vorbis file.
#pragma once

#include "assets/pack.h"

enum {
    MNI_ASSET_SOUND = MNI_ASSET_KIND('S', 'N', 'D', ' '),
    MNI_SOUND_LOWEST_RATE = 1000,
    MNI_SOUND_HIGHEST_RATE = 192000,
    MNI_SOUND_HIGHEST_PEAK = 16, // Times full scale.
};

typedef struct {
    uint64_t hash; // Of the rest, so that a rebake leaves alone the sounds that did not change.
    uint32_t frames, rate, channels;
    uint32_t vorbis_size; // 0 when samples follow.
    float peak;           // Of the sound as it plays. Full scale is 1.
    uint32_t unused;
} mni_sound;

/// The size that a blob with this header has.
static inline uint64_t mni_sound_size(const mni_sound *sound) {
    uint64_t samples = (uint64_t)sound->frames * sound->channels;
    return sizeof *sound + (sound->vorbis_size ? sound->vorbis_size : samples * sizeof(int16_t));
}

/// What its 16-bit samples have been divided by, so that they fit. Vorbis needs no such room.
static inline float mni_sound_gain(const mni_sound *sound) {
    return sound->peak > 1 ? sound->peak : 1;
}

/// The nearest 16-bit sample to one of -1 to 1.
static inline int16_t mni_sound_sample(float sample) {
    sample = sample > -1 ? sample * 32768 : -32768;
    return (int16_t)(sample < 32767 ? sample + __builtin_copysignf(0.5f, sample) : 32767);
}

/// The sound in a blob, or null when it is damaged.
const mni_sound *mni_sound_in(mni_bytes blob);

/// Makes a blob, to be given to free(), of interleaved samples. Those past the highest peak are clipped.
mni_sound *mni_sound_from_samples(const float *samples, uint32_t frames, uint32_t rate, uint32_t channels);
/// Sets a finished blob's hash.
void mni_sound_seal(mni_sound *sound);

/// Whether a pack that mni_pack_use accepts has a compressed sound, and so needs the decoder.
bool mni_pack_has_vorbis(mni_bytes pack);
