// The settings in force, and how large they and the device make menus.
#pragma once

#include "minnow/settings.h"

extern mn_settings mni_settings;

/// Game units a menu's point: `usual`, enlarged for a small screen and for the player's text size.
float mni_menu_scale(float usual);
