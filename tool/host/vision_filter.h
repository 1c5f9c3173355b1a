// Shows the running game as a colour-blind player sees it. F4 goes through the kinds.
#pragma once

#include "tool/base/failure.h"

/// Starts the next run with the kind of this name, or with normal vision for null.
bool vision_filter_choose(const char *name, failure *why);
/// Starts the next run in colour-blind mode, whatever the saved settings say.
void vision_filter_force_color_blind(bool forced);
