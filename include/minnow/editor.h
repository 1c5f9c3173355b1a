// The level editor. `minnow run` has it on F3, and on a button on the phone; docs/editor.md has the rest.
#pragma once

#include "core.h"

MN_BEGIN_DECLS

/// In `ui`: pauses the game and opens the editor on a level. Only a game that calls this is shipped with the
/// editor, and its players' edits then stay on their devices.
void mn_open_editor(mn_map map);

MN_END_DECLS
