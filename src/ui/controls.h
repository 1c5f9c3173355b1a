// What the player's input means to widgets.
#pragma once

#include "ui/context.h"

/// Works out `touch` and `keys` from the frame's input and the last frame's regions.
void mni_ui_read_controls(mni_ui *ui);
