// One baked, compiled and loaded version of a game.
#pragma once

#include "minnow/game.h"
#include "sim/layout.h"
#include "tool/build/binary.h"
#include "tool/build/build.h"

typedef struct {
    bake_result assets;
    void *library; // From dlopen, so it is the same for two editions whose code is.
    binary symbols;
    mn_game game;
    const mni_layout *layout;
    size_t compiled; // How many sources had to be.
} edition;

/// Makes the game in `folder` ready to run, and adds what the compiler says to `diagnostics`. Any thread
/// may call this. Free the edition even after a failure.
bool edition_make(edition *made, const char *folder, build_options options, buffer *diagnostics,
                  failure *why);
void edition_free(edition *made);
