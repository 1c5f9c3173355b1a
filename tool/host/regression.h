// A game's regression tests: its scripts and replays, and the results that were accepted for them.
#pragma once

#include "tool/base/file.h"

/// Lists play.txt, then every script and replay in tests/.
bool regression_list(mni_arena *arena, const char *game, path_list *plays, failure *why);

typedef enum {
    REGRESSION_PASSED,
    REGRESSION_DIFFERS, // From what was accepted, if anything was.
    REGRESSION_BROKEN,  // It did not play to its end, or its results could not be stored.
} regression_result;

/// Plays one, and compares its hash and its last frame with tests/NAME.hash and tests/NAME.png, or stores
/// them there when `accept` is set. Any thread may call this.
regression_result regression_run(mni_arena *arena, const char *game, const char *play, bool accept,
                                 failure *why);
