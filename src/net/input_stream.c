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

// A number holds how many inputs were as guessed and, in its lowest two bits, what follows them. Nearly all
// that no guess foresees is a move of the stick or a button, so those have short forms.
typedef enum {
    FOLLOWS_NOTHING,
    FOLLOWS_ANYTHING, // As mni_input_write has it.
    FOLLOWS_MOVE,     // How far `move` went each way.
    FOLLOWS_BUTTONS,  // That, and then a byte for each button that went down or up.
} what_follows;

enum {
    MOVE_STEPS = 256, // To which the gatherer cuts it.
    BUTTON_COUNT = sizeof(mn_buttons) * 8,
    ANOTHER_BUTTON = 128,
};
_Static_assert(BUTTON_COUNT <= ANOTHER_BUTTON, "a button shares its byte with that flag");

static bool is_same(const mn_input *a, const mn_input *b) {
    return memcmp(a, b, sizeof *a) == 0; // NOLINT(bugprone-suspicious-memory-comparison): it has no padding.
}

static uint32_t steps_of(float amount) {
    return mn_abs(amount) <= 2 ? (uint32_t)(int32_t)(amount * MOVE_STEPS) : 0;
}

static float read_steps(mni_reader *from, float before) {
    return (float)(int32_t)mni_read_tick(from, steps_of(before)) / MOVE_STEPS;
}

static void read_short_form(mni_reader *from, what_follows form, mn_input *input) {
    input->move.x = read_steps(from, input->move.x);
    input->move.y = read_steps(from, input->move.y);
    for (uint8_t byte = form == FOLLOWS_BUTTONS ? ANOTHER_BUTTON : 0; byte & ANOTHER_BUTTON;) {
        mni_read_bytes(from, &byte, 1);
        uint32_t word = byte % ANOTHER_BUTTON / 32, bit = 1U << byte % 32;
        input->held.bits[word] ^= bit;
        (input->held.bits[word] & bit ? &input->pressed : &input->released)->bits[word] |= bit;
    }
}

// It keeps the short form only if reading that gives the input back.
static void write_change(mni_writer *to, uint32_t guessed, const mn_input *guess, const mn_input *input) {
    size_t start = to->count;
    bool same_buttons = memcmp(&guess->held, &input->held, sizeof guess->held) == 0;
    what_follows form = same_buttons ? FOLLOWS_MOVE : FOLLOWS_BUTTONS;
    mni_write_number(to, guessed << 2 | form);
    size_t body = to->count;
    mni_write_tick(to, steps_of(input->move.x), steps_of(guess->move.x));
    mni_write_tick(to, steps_of(input->move.y), steps_of(guess->move.y));
    for (uint32_t button = 0; !same_buttons && button < BUTTON_COUNT; button++) {
        if ((guess->held.bits[button / 32] ^ input->held.bits[button / 32]) >> button % 32 & 1) {
            *mni_push(to) = (uint8_t)(button | ANOTHER_BUTTON);
        }
    }
    to->items[to->count - 1] &= ANOTHER_BUTTON - 1;
    mn_input read = *guess;
    read_short_form(&(mni_reader){{to->items + body, to->count - body}}, form, &read);
    if (!is_same(&read, input)) {
        to->count = start;
        mni_write_number(to, guessed << 2 | FOLLOWS_ANYTHING);
        mni_input_write(to, guess, input);
    }
}

void mni_stream_write(mni_writer *to, const mni_rollback *rollback, int32_t player, uint32_t first,
                      size_t room) {
    size_t start = to->count;
    uint32_t guessed = 0;
    for (uint32_t tick = first; tick < rollback->known[player] && to->count - start < room; tick++) {
        mn_input guess = mni_guess_next(mni_input_at(rollback, tick - 1, player));
        const mn_input *input = mni_input_at(rollback, tick, player);
        if (is_same(&guess, input)) {
            guessed++;
        } else {
            write_change(to, guessed, &guess, input);
            guessed = 0;
        }
    }
    mni_write_number(to, guessed << 2 | FOLLOWS_NOTHING);
}

// What does not join on is a change to an unknown input, so it is only passed over.
static void read_change(mni_reader *from, what_follows form, bool joins_on, mn_input *input) {
    if (form == FOLLOWS_ANYTHING) {
        mni_read_changes(from, input, sizeof *input);
    } else {
        read_short_form(from, form, input);
    }
    if (joins_on) {
        mni_input_check(from, input);
    } else {
        *input = (mn_input){0};
    }
}

void mni_stream_read(mni_reader *from, mni_rollback *rollback, int32_t player, uint32_t first) {
    uint32_t known = rollback->known[player];
    bool joins_on = first <= known && known - first < MNI_MOST_LATE;
    mn_input input = *mni_input_at(rollback, first - 1, player);
    uint32_t tick = first;
    for (bool changes = true; changes;) {
        uint32_t number = mni_read_number(from);
        what_follows form = number & 3;
        changes = form != FOLLOWS_NOTHING;
        uint32_t count = number / 4 + changes;
        from->failed |= count > MNI_RING - (tick - first);
        for (uint32_t i = 1; i <= count && !from->failed; i++, tick++) {
            input = mni_guess_next(&input);
            if (changes && i == count) {
                read_change(from, form, joins_on, &input);
            }
            if (joins_on && tick == rollback->known[player] && !from->failed) {
                mni_rollback_add(rollback, player, &input);
            }
        }
        changes &= !from->failed;
    }
}
