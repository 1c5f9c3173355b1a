// The words of the ready-made screens, in the game's language.
#pragma once

#include "minnow/ui.h"

/// What the game has given in place of some English, or else that. docs/ui.md lists each that is asked
/// for.
const char *mni_ui_word(const char *english);
