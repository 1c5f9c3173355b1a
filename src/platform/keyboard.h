// The boundary for the keyboard's layout.
#pragma once

#include "minnow/input.h"

/// The character that a letter or punctuation key types with no modifier, or 0 if that is not known.
uint32_t mni_platform_key_character(mn_button key);
