// Edits a level at random through the editor's model, and holds it against what the bake makes of each save.
#pragma once

#include <stdint.h>

/// Works on a copy of the folder `assets`, in which `level` is a path. After each save the game must see what
/// it saw before it, and undoing every edit must give back the file's bytes.
void check_random_editing(const char *assets, const char *level, uint64_t seed, int32_t saves);
