// The C name of an asset.
#pragma once

#include "base/arena.h"

/// "IMAGE_" and "Enemies/Chauve-souris géante" give IMAGE_ENEMIES_CHAUVE_SOURIS_GEANTE. A letter with no
/// ASCII form is spelt as its code point: U9B5A.
const char *identifier_for(mni_arena *arena, const char *prefix, const char *name);
