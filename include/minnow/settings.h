// What the player prefers. Settings belong to the device and never affect play.
#pragma once

#include "core.h"

MN_BEGIN_DECLS

typedef struct mn_settings {
    float music_volume, effects_volume; ///< 0 to 1.
    float text_size;                    ///< Of widgets: 1 to 1.5 times the usual.
    bool reduced_motion;                ///< Widgets do not slide or glide, and mn_shaken does not shake.
    bool color_blind;                   ///< `gem.colorblind.png` is drawn for `gem.png`.
} mn_settings;

MN_END_DECLS
