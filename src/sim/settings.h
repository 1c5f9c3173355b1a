// The settings in force, and how large they and the device make menus.
#pragma once

#include "minnow/settings.h"

// clang-format off
#define MNI_DEFAULT_SETTINGS {.music_volume = 1, .effects_volume = 1, .text_size = 1}
// clang-format on

extern mn_settings mni_settings;
/// Game units in one of the device's points, in a replay. Zero in a script, which has no device.
extern float mni_replayed_point;

/// Game units in one of the device's points.
float mni_device_point(void);
/// The nearest settings that are in range, whatever their bytes.
mn_settings mni_settings_in_range(const mn_settings *settings);
