#include "tool/import/audio_file.h"

#include "assets/sound_format.h"
#include "platform/mixer.h"
#include "tool/import/audio_header.h"

#include <mpg123.h>
#include <pthread.h>
#include <sndfile.h>
#include <soxr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_MINUTES = 60,
    MOST_FRAMES = MOST_MINUTES * 60 * MNI_MIX_RATE, // Which is sooner, at a higher rate.
    MOST_CHANNELS = 64,
    CHUNK = 1 << 14, // Samples.
};

typedef struct {
    mni_bytes bytes;
    sf_count_t place;
} reader;

static sf_count_t size_of(void *from) {
    return (sf_count_t)((reader *)from)->bytes.size;
}

static sf_count_t tell(void *from) {
    return ((reader *)from)->place;
}

static sf_count_t seek(sf_count_t offset, int whence, void *from) {
    sf_count_t place = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(from) : size_of(from);
    if (__builtin_add_overflow(place, offset, &place) || place < 0) {
        return -1;
    }
    return ((reader *)from)->place = place;
}

static sf_count_t read_bytes(void *to, sf_count_t count, void *from) {
    reader *file = from;
    count = count < size_of(from) - file->place ? count : size_of(from) - file->place;
    if (count <= 0) {
        return 0;
    }
    memcpy(to, file->bytes.data + file->place, (size_t)count);
    file->place += count;
    return count;
}

static SNDFILE *open_file(const char *path, reader *from, SF_INFO *info, failure *why) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // libsndfile keeps this error in a global.
    static SF_VIRTUAL_IO functions = {size_of, seek, read_bytes, NULL, tell};
    pthread_mutex_lock(&lock);
    SNDFILE *file = sf_open_virtual(&functions, SFM_READ, info, from);
    char encoding[64];
    if (!file && audio_encoding_name(from->bytes, encoding, sizeof encoding)) {
        failure_set(
            why,
            "%s: its encoding is %s, which Minnow cannot read; export it as 16-bit WAV, FLAC or Ogg Vorbis",
            path, encoding);
    } else if (!file) {
        failure_set(why,
                    "%s: it is damaged, or is not a sound (%s); export it again as WAV, FLAC or Ogg Vorbis",
                    path, from->bytes.size ? sf_strerror(NULL) : "it is empty");
    }
    pthread_mutex_unlock(&lock);
    return file;
}

/// A letter for each channel: L and R in front, l and r elsewhere, C in the middle, and - for the subwoofer.
static void find_speakers(SNDFILE *file, const SF_INFO *info, char speakers[MOST_CHANNELS]) {
    static const char *const wave_order[] = {"LRC", "LRlr", "LRClr", "LRC-lr", "LRC-Clr", "LRC-lrlr"};
    static const char *const ogg_order[] = {"LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrC-", "LCRlrlr-"};
    static const char letters[SF_CHANNEL_MAP_MAX] = {
        [SF_CHANNEL_MAP_LEFT] = 'L',
        [SF_CHANNEL_MAP_RIGHT] = 'R',
        [SF_CHANNEL_MAP_FRONT_LEFT] = 'L',
        [SF_CHANNEL_MAP_FRONT_RIGHT] = 'R',
        [SF_CHANNEL_MAP_REAR_LEFT] = 'l',
        [SF_CHANNEL_MAP_REAR_RIGHT] = 'r',
        [SF_CHANNEL_MAP_SIDE_LEFT] = 'l',
        [SF_CHANNEL_MAP_SIDE_RIGHT] = 'r',
        [SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER] = 'L',
        [SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER] = 'R',
        [SF_CHANNEL_MAP_LFE] = '-',
    };
    int map[MOST_CHANNELS] = {0};
    bool mapped =
        sf_command(file, SFC_GET_CHANNEL_MAP_INFO, map, (int)sizeof *map * info->channels) && map[0];
    const char *const *order = (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG ? ogg_order : wave_order;
    for (int i = 0; i < info->channels; i++) {
        speakers[i] = (char)(mapped                ? letters[(unsigned)map[i] % SF_CHANNEL_MAP_MAX]
                             : info->channels <= 8 ? order[info->channels - 3][i]
                                                   : "LR"[i % 2]);
    }
}

/// The usual downmix, scaled so that it cannot clip.
static void find_downmix(SNDFILE *file, const SF_INFO *info, float weights[2][MOST_CHANNELS]) {
    char speakers[MOST_CHANNELS];
    find_speakers(file, info, speakers);
    float sums[2] = {0};
    for (int side = 0; side < 2; side++) {
        for (int i = 0; i < info->channels; i++) {
            bool absent = speakers[i] == '-' || speakers[i] == "RL"[side] || speakers[i] == "rl"[side];
            sums[side] += weights[side][i] = absent ? 0 : speakers[i] == "LR"[side] ? 1 : 0.70710678f;
        }
    }
    float most = sums[0] > sums[1] ? sums[0] : sums[1];
    for (int i = 0; most > 0 && i < info->channels; i++) {
        weights[0][i] /= most;
        weights[1][i] /= most;
    }
}

/// libsndfile stops at a guessed length, which for a variable rate with no Xing header may be far too short.
static mpg123_handle *open_mp3(mni_bytes contents, const SF_INFO *info) {
    mpg123_handle *mp3 = mpg123_new(NULL, NULL);
    mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_GAPLESS, 0);
    mpg123_format_none(mp3);
    mpg123_format(mp3, info->samplerate, info->channels, MPG123_ENC_FLOAT_32);
    mpg123_open_feed(mp3);
    mpg123_feed(mp3, contents.data, contents.size);
    return mp3;
}

/// Returns the frames that it has read.
static sf_count_t read_chunk(SNDFILE *file, mpg123_handle *mp3, int channels, float chunk[CHUNK]) {
    if (!mp3) {
        return sf_readf_float(file, chunk, CHUNK / channels);
    }
    size_t size = 0;
    while (mpg123_read(mp3, chunk, CHUNK * sizeof *chunk, &size) == MPG123_NEW_FORMAT && size == 0) {
    }
    return (sf_count_t)(size / sizeof *chunk) / channels;
}

static bool read_samples(const char *path, SNDFILE *file, mpg123_handle *mp3, const SF_INFO *info,
                         audio_file *audio, failure *why) {
    float weights[2][MOST_CHANNELS] = {{1, 0}, {0, 1}};
    if (info->channels > 2) {
        find_downmix(file, info, weights);
    }
    // The header's length may be missing or wrong, so the samples are counted as they come.
    float chunk[CHUNK];
    for (sf_count_t frames; (frames = read_chunk(file, mp3, info->channels, chunk)) > 0;) {
        audio->frames += (uint32_t)frames;
        if (audio->frames > MOST_FRAMES || audio->frames / audio->rate > MOST_MINUTES * 60) {
            return fail(why, "%s: it is longer than %d minutes at 48 kHz; cut it into parts", path,
                        MOST_MINUTES);
        }
        mni_reserve(&audio->samples, (size_t)audio->frames * audio->channels);
        for (const float *frame = chunk; frames--; frame += info->channels) {
            for (uint32_t side = 0; side < audio->channels; side++) {
                float sum = 0;
                for (int i = 0; i < info->channels; i++) {
                    sum += __builtin_isfinite(frame[i]) ? frame[i] * weights[side][i] : 0;
                }
                audio->samples.items[audio->samples.count++] = sum;
            }
        }
    }
    bool has_exact_length =
        (info->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC && info->frames < SF_COUNT_MAX;
    if (has_exact_length && audio->frames < info->frames) {
        return fail(why, "%s: it is cut off or damaged after %.1f seconds; export it again", path,
                    (double)audio->frames / audio->rate);
    }
    if (!audio->frames) {
        return fail(why, "%s: it has no samples; export it again with some sound selected", path);
    }
    return true;
}

/// The mixer's own filter is made for raising a rate, and would let ultrasound fold down.
static bool convert_rate(const char *path, audio_file *audio, failure *why) {
    size_t frames = (size_t)audio->frames * MNI_MIX_RATE / audio->rate + 1;
    float *samples = mni_allocate(frames * audio->channels, sizeof *samples);
    soxr_error_t error = soxr_oneshot(audio->rate, MNI_MIX_RATE, audio->channels, audio->samples.items,
                                      audio->frames, NULL, samples, frames, &frames, NULL, NULL, NULL);
    free(audio->samples.items);
    *audio = (audio_file){{samples, frames * audio->channels, frames * audio->channels},
                          (uint32_t)frames,
                          MNI_MIX_RATE,
                          audio->channels};
    return !error || fail(why, "%s: its rate cannot be converted (%s); export it at 48 kHz", path, error);
}

static bool decode(const char *path, mni_bytes contents, audio_file *audio, failure *why) {
    reader from = {contents};
    SF_INFO info = {0};
    SNDFILE *file = open_file(path, &from, &info, why);
    if (!file) {
        return false;
    }
    audio->rate = (uint32_t)info.samplerate;
    audio->channels = info.channels == 1 ? 1 : 2;
    audio->is_plain_vorbis = info.format == (SF_FORMAT_OGG | SF_FORMAT_VORBIS) && info.channels <= 2;
    mpg123_handle *mp3 =
        (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG ? open_mp3(contents, &info) : NULL;
    bool done =
        info.samplerate < MNI_SOUND_LOWEST_RATE || info.samplerate > 3072000 || info.channels > MOST_CHANNELS
            ? fail(why, "%s: it claims %d channels at %d Hz; export it as mono or stereo at 48 kHz", path,
                   info.channels, info.samplerate)
            : read_samples(path, file, mp3, &info, audio, why);
    mpg123_delete(mp3);
    sf_close(file);
    return done && (audio->rate <= MNI_MIX_RATE || convert_rate(path, audio, why));
}

bool audio_file_decode(const char *path, mni_bytes contents, audio_file *audio, failure *why) {
    *audio = (audio_file){0};
    if (audio_is_chained(contents)) {
        return fail(why, "%s: it is several Ogg files joined end to end; export it again as one", path);
    }
    buffer mended = {0};
    bool done = decode(path, audio_with_length(contents, &mended), audio, why);
    buffer_free(&mended);
    return done;
}
