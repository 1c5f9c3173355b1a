// An image made ready for the atlas: trimmed, cut to fit pages, bordered and premultiplied.
#pragma once

#include "tool/import/importer.h"

enum {
    SPRITE_BORDER = 1
};

/// Appends an mni_baked_image whose pieces have no place yet, then each piece's pixels with their border.
void sprite_cut(const import_image *image, buffer *to);
