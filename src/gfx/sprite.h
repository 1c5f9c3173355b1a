// Turning an image into records.
#pragma once

#include "gfx/image.h"
#include "gfx/stream.h"

/// Adds a copy of `record` for each of the image's pieces, with the piece's slot in `what`.
void mni_add_pieces(const mni_image *image, mn_record record, int32_t layer, float order);
