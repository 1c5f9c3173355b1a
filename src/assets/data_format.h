// A file from assets/data/ in a pack.
#pragma once

#include "assets/pack.h"

enum {
    MNI_ASSET_DATA = MNI_ASSET_KIND('D', 'A', 'T', 'A')
};

/// The file's bytes follow, then a zero byte. Offsets are from the start of the blob, and zero is none.
typedef struct {
    uint32_t size;
    uint32_t text;   // Zero-terminated, as the last thing in the blob.
    uint32_t pixels; // Straight alpha, top row first.
    int32_t width, height;
    uint32_t unused[3]; // Keeps the bytes aligned to 16.
} mni_baked_data;
