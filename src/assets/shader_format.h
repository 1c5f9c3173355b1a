// A shader in a pack: its file's path inside the assets folder, then its text, each ended by a zero byte.
#pragma once

#include "assets/pack.h"

enum {
    MNI_ASSET_SHADER = MNI_ASSET_KIND('S', 'H', 'A', 'D')
};
