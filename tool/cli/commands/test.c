#include "tool/base/parallel.h"
#include "tool/build/project.h"
#include "tool/cli/command.h"
#include "tool/host/regression.h"

#include <stdio.h>

typedef struct {
    const char *game;
    bool accept;
    path_list plays;
    struct outcome {
        regression_result result;
        failure why;
    } * outcomes;
} test_run;

static void run_one(void *context, size_t index) {
    test_run *all = context;
    mni_arena arena = {0};
    struct outcome *outcome = &all->outcomes[index];
    outcome->result = regression_run(&arena, all->game, all->plays.items[index], all->accept, &outcome->why);
    mni_arena_free(&arena);
}

static exit_status run(const arguments *given) {
    test_run all = {argument_folder(given), argument_flag(given, "--accept")};
    failure why;
    if (!project_has_folder(all.game, &why) || !regression_list(given->arena, all.game, &all.plays, &why)) {
        return failed(&why);
    }
    all.outcomes = mni_new(given->arena, struct outcome, all.plays.count);
    parallel_for(all.plays.count, run_one, &all);
    size_t failures = 0;
    bool differs = false;
    for (size_t i = 0; i < all.plays.count; i++) {
        const struct outcome *outcome = &all.outcomes[i];
        printf("%s: %s\n", all.plays.items[i],
               outcome->result != REGRESSION_PASSED ? outcome->why.message
               : all.accept                         ? "accepted"
                                                    : "passed");
        failures += outcome->result != REGRESSION_PASSED;
        differs |= outcome->result == REGRESSION_DIFFERS;
    }
    printf("%zu passed, %zu failed\n", all.plays.count - failures, failures);
    if (differs) {
        puts("If the new results are right, run this again with --accept.");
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
