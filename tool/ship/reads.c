#include "tool/ship/reads.h"

#include "tool/base/parallel.h"
#include "tool/build/flags.h"

#include <string.h>

typedef struct {
    buffer tree;
    bool dumped;
    failure why;
} probe;

typedef struct {
    const project *game;
    command_line flags;
    probe *probes;
} survey;

// Clang's dump of Minnow's declarations marks those that the source refers to.
static void dump_declarations(void *context, size_t index) {
    const survey *work = context;
    const char *source = work->game->sources.items[index];
    command_line line = {0};
    command_add(&line, "clang", flags_standard(source), "-w", "-fsyntax-only", "-fno-color-diagnostics",
                "-Xclang", "-ast-dump", "-Xclang", "-ast-dump-filter=mn_", source);
    for (size_t i = 0; i < work->flags.count; i++) {
        command_add(&line, work->flags.items[i]);
    }
    probe *result = &work->probes[index];
    result->dumped = process_run(&line, &result->tree, &result->why);
    command_free(&line);
}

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
    touch->aim |= is_read(arena, input, "aim");
    touch->fingers |= is_read(arena, input, "pointer") || is_read(arena, input, "fingers") ||
                      is_read(arena, input, "drag") || strstr(tree, " used mn_gesture_step '");
    reads->tilt |= is_read(arena, input, "tilt");
    static const char *const online_calls[] = {"lobby_with",  "host_match",    "join_match",
                                               "leave_match", "current_match", "find_nearby"};
    for (int32_t i = 0; i < MN_COUNT(online_calls); i++) {
        reads->online |= strstr(tree, mni_format(arena, " used mn_%s '", online_calls[i])) != NULL;
    }
}

bool reads_find(project *game, input_reads *reads, failure *why) {
    survey work = {game, .probes = mni_new(&game->arena, probe, game->sources.count)};
    flags_add_portable(&work.flags, game);
    parallel_for(game->sources.count, dump_declarations, &work);
    command_free(&work.flags);
    *reads = (input_reads){0};
    bool found = true;
    for (size_t i = 0; i < game->sources.count; i++) {
        probe *result = &work.probes[i];
        found = found && (result->dumped || fail(why, "%s: %s", game->sources.items[i], result->why.message));
        note_reads(&game->arena, (const char *)buffer_bytes(&result->tree).data, reads);
        buffer_free(&result->tree);
    }
    return found;
}
