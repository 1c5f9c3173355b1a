// The settings that are kept on the device, beyond those in mn_settings.
#pragma once

#include "minnow/settings.h"

/// Makes a key the first of a shared button's two. A button that had that key gets the old one instead.
void mni_bind_key(mn_button button, mn_button key);
void mni_reset_keys(void);
/// The key in one of a shared button's two places, or MN_BUTTON_NONE.
mn_button mni_bound_key(mn_button button, int32_t place);

bool mni_is_fullscreen(void);
void mni_prefer_fullscreen(bool fullscreen);
