#include "tool/base/parallel.h"
#include "tool/cli/command.h"
#include "tool/host/regression.h"

#include <stdio.h>

typedef struct {
    const char *game;
    bool accept;
    path_list plays;
    struct outcome {
        bool passed;
        failure why;
    } * outcomes;
} test_run;

static void run_one(void *context, size_t index) {
    test_run *all = context;
    mni_arena arena = {0};
    struct outcome *outcome = &all->outcomes[index];
    outcome->passed = regression_run(&arena, all->game, all->plays.items[index], all->accept, &outcome->why);
    mni_arena_free(&arena);
}

static exit_status run(const arguments *given) {
    test_run all = {argument_folder(given), argument_flag(given, "--accept")};
    failure why;
    if (!regression_list(given->arena, all.game, &all.plays, &why)) {
        return failed(&why);
    }
    all.outcomes = mni_new(given->arena, struct outcome, all.plays.count);
    parallel_for(all.plays.count, run_one, &all);
    size_t failures = 0;
    for (size_t i = 0; i < all.plays.count; i++) {
        const struct outcome *outcome = &all.outcomes[i];
        printf("%s: %s\n", all.plays.items[i],
               !outcome->passed ? outcome->why.message
               : all.accept     ? "accepted"
                                : "passed");
        failures += !outcome->passed;
    }
    printf("%zu passed, %zu failed\n", all.plays.count - failures, failures);
    if (failures && !all.accept) {
        fputs("If the new results are right, run `minnow test --accept`.\n", stderr);
    }
    return failures ? STATUS_FAILURE : STATUS_SUCCESS;
}

const command test_command = {
    .name = "test",
    .operands = "[DIR]",
    .summary = "Play a game's scripts and replays, and compare the results with the accepted ones.",
    .example = "minnow test mygame",
    .most_operands = 1,
    .options =
        (const command_option[]){
            {"--accept", NULL, "Store the results in tests/ as the right ones."},
            {0},
        },
    .run = run,
};
