// Carrying a running game into a new build of itself, where code cannot be swapped in place: a page that
// `minnow run --phone` reloads.
#pragma once

#include "base/wire.h"

/// Appends the game as it was after its last whole tick, or nothing when none is running.
void mni_handover_write(mni_writer *to);
/// Starts the next run from what mni_handover_write wrote, by field name. Empty bytes do nothing.
void mni_handover_take(mni_bytes written);
