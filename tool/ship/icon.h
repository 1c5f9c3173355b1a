// A game's icon.
#pragma once

#include "tool/base/buffer.h"
#include "tool/base/failure.h"

/// Appends a square PNG, and gives its side in pixels. It is the game's icon.png, enlarged or centred if
/// need be, or else a fish whose colour follows from the title.
bool icon_make(const char *game_folder, const char *title, buffer *png, int32_t *side, failure *why);
