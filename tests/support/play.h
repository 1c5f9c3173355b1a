// Plays the test file's own MN_GAME on the null port.
#pragma once

#include "app/app.h"

/// Plays headless, to the end of `script`, and copies the final state to `state`.
#define play_script(state, script)                                                                           \
    play_game(state, sizeof *(state), script, (mni_app_options){.headless = true})
/// Plays in real time, on mni_null's clock and events, until the game or an event quits.
#define play_live(state) play_game(state, sizeof *(state), NULL, (mni_app_options){0})

/// The state is opaque bytes here, and the local block is 4 KiB of them.
void play_game(void *state, size_t size, const char *script, mni_app_options options);
