// Keys as the player's own keyboard marks them.
#pragma once

#include "minnow/input.h"

/// The key that a US keyboard marks with the same letter as this one, or else the key itself.
mn_button mni_key_by_letter(mn_button key);
