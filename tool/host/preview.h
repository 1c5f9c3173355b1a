// A phone's screen and touch, imitated on the PC.
#pragma once

#include "app/app.h"
#include "tool/base/failure.h"

/// Chooses a device, such as "iphone" or "pixel-landscape". The failure lists them.
bool preview_choose(const char *name, failure *why);
/// Sets a run of the baked game in `folder` on the chosen device. It does nothing when none is chosen.
bool preview_apply(const char *folder, mni_app_options *app, failure *why);
