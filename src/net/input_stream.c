#include "net/input_stream.h"

#include "sim/input_codec.h"

#include <string.h>

void mni_write_tick(mni_writer *to, uint32_t tick, uint32_t near) {
    uint32_t distance = tick - near;
    mni_write_number(to, distance << 1 ^ (0 - (distance >> 31)));
}

uint32_t mni_read_tick(mni_reader *from, uint32_t near) {
    uint32_t folded = mni_read_number(from);
    return near + (folded >> 1 ^ (0 - (folded & 1)));
}

// A number holds how many inputs were as guessed and, in its lowest bit, whether one that was not follows.
void mni_stream_write(mni_writer *to, const mni_rollback *rollback, int32_t player, uint32_t first,
                      size_t room) {
    size_t start = to->count;
    uint32_t guessed = 0;
    for (uint32_t tick = first; tick < rollback->known[player] && to->count - start < room; tick++) {
        mn_input guess = mni_guess_next(mni_input_at(rollback, tick - 1, player));
        const mn_input *input = mni_input_at(rollback, tick, player);
        if (memcmp(&guess, input, sizeof guess) == 0) { // NOLINT(bugprone-suspicious-memory-comparison)
            guessed++;
        } else {
            mni_write_number(to, guessed << 1 | 1);
            mni_input_write(to, &guess, input);
            guessed = 0;
        }
    }
    mni_write_number(to, guessed << 1);
}

void mni_stream_read(mni_reader *from, mni_rollback *rollback, int32_t player, uint32_t first) {
    uint32_t known = rollback->known[player];
    bool joins_on = first <= known && known - first < MNI_MOST_LATE;
    mn_input input = *mni_input_at(rollback, first - 1, player);
    uint32_t tick = first;
    for (bool changes = true; changes;) {
        uint32_t number = mni_read_number(from);
        changes = number & 1;
        uint32_t count = number / 2 + changes;
        from->failed |= count > MNI_RING - (tick - first);
        for (uint32_t i = 1; i <= count && !from->failed; i++, tick++) {
            input = joins_on ? mni_guess_next(&input) : input;
            if (changes && i == count && joins_on) {
                mni_input_read(from, &input);
            } else if (changes && i == count) {
                mni_read_changes(from, &input, sizeof input);
            }
            if (joins_on && tick == rollback->known[player] && !from->failed) {
                mni_rollback_add(rollback, player, &input);
            }
        }
    }
}
