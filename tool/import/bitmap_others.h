// BMP and GIF files, for bitmap_decode.
#pragma once

#include "tool/import/bitmap.h"

/// Each returns what is wrong with the file, or null.
const char *bitmap_decode_bmp(mni_arena *arena, mni_bytes contents, bitmap *picture);
/// Takes the first frame.
const char *bitmap_decode_gif(mni_arena *arena, mni_bytes contents, bitmap *picture);
