#include "tool/ship/reads.h"

#include "base/wire.h"
#include "tool/build/build.h"

#include <string.h>

// The part of the dump that defines a struct or an enum. It may be declared before that, with no members.
static const char *definition_of(mni_arena *arena, const char *tree, const char *name) {
    const char *heading = mni_format(arena, "Dumping %s:\n", name);
    const char *all = "";
    for (const char *start = strstr(tree, heading); start; start = strstr(start + 1, heading)) {
        const char *end = strstr(start, "\n\n");
        all = mni_format(arena, "%s%.*s", all, (int)(end ? (size_t)(end - start) : strlen(start)), start);
    }
    return all;
}

static bool is_read(mni_arena *arena, const char *definition, const char *member) {
    return strstr(definition, mni_format(arena, " referenced %s '", member)) != NULL;
}

static void note_reads(mni_arena *arena, const char *tree, input_reads *reads) {
    static const char *const buttons[] = {"UP", "DOWN", "LEFT", "RIGHT", "A",     "B",
                                          "X",  "Y",    "L",    "R",     "START", "BACK"};
    const char *input = definition_of(arena, tree, "mn_input");
    const char *names = definition_of(arena, tree, "mn_button");
    mni_touch_needs *touch = &reads->touch;
    for (uint32_t i = 0; i < sizeof buttons / sizeof *buttons; i++) {
        bool read = is_read(arena, names, mni_format(arena, "MN_BUTTON_%s", buttons[i]));
        if (MN_BUTTON_UP + i < MN_BUTTON_A) {
            touch->move |= read;
        } else {
            touch->buttons |= (uint32_t)read << (MN_BUTTON_UP + i - MN_BUTTON_A);
        }
    }
    touch->move |= is_read(arena, input, "move");
    touch->aim = is_read(arena, input, "aim");
    touch->fingers = is_read(arena, input, "pointer") || is_read(arena, input, "fingers") ||
                     is_read(arena, input, "drag") || strstr(tree, " used mn_gesture_step '");
    reads->tilt = is_read(arena, input, "tilt");
    static const char *const online_calls[] = {"lobby_with",  "host_match",    "join_match",
                                               "leave_match", "current_match", "find_nearby_matches"};
    for (int32_t i = 0; i < MN_COUNT(online_calls); i++) {
        reads->online |= strstr(tree, mni_format(arena, " used mn_%s '", online_calls[i])) != NULL;
    }
}

// Clang's dump of Minnow's declarations marks those that the source refers to.
static bool study_reads(command_line *clang, buffer *product, failure *why) {
    command_add(clang, "-w", "-fsyntax-only", "-fno-color-diagnostics", "-Xclang", "-ast-dump", "-Xclang",
                "-ast-dump-filter=mn_");
    mni_arena arena = {0};
    buffer tree = {0};
    input_reads reads = {0};
    bool dumped = process_run(clang, &tree, why);
    note_reads(&arena, buffer_text(&tree), &reads);
    buffer_add(product, &reads, sizeof reads);
    buffer_free(&tree);
    mni_arena_free(&arena);
    return dumped;
}

bool reads_find(project *game, input_reads *reads, failure *why) {
    const mni_bytes *products = NULL;
    bool found = build_study(game, "reads", study_reads, &products, why);
    *reads = (input_reads){0};
    for (size_t i = 0; found && i < game->sources.count; i++) {
        input_reads each = {0};
        mni_read_bytes(&(mni_reader){products[i]}, &each, sizeof each);
        reads->touch.move |= each.touch.move;
        reads->touch.aim |= each.touch.aim;
        reads->touch.fingers |= each.touch.fingers;
        reads->touch.buttons |= each.touch.buttons;
        reads->tilt |= each.tilt;
        reads->online |= each.online;
    }
    return found;
}
