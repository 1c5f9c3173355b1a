// What would make a game play differently for two players. Each check appends lines of "FILE:LINE: fault".
#pragma once

#include "minnow/palette.h"
#include "tool/check/syntax.h"

/// Finds calls of the C library that differ between devices, in all that `start` and `update` reach.
void find_unsteady_calls(const syntax *files, size_t file_count, buffer *findings);

/// Finds arguments and operands of which one changes what another uses.
void find_order_hazards(const syntax *file, buffer *findings);

/// Finds pairs of colours that colour-blind players confuse. A pair whose symbols differ is only a note.
void find_confusable_colors(mn_palette palette, buffer *findings, buffer *notes);
