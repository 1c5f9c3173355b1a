// Images in a pack: atlas pages, and where each image lies on them.
#pragma once

#include "assets/pack.h"

enum {
    MNI_ASSET_PAGE = MNI_ASSET_KIND('P', 'A', 'G', 'E'), // Its id is its index, from 0.
    MNI_ASSET_IMAGE = MNI_ASSET_KIND('I', 'M', 'A', 'G'),
    MNI_LARGEST_PAGE = 2048, // The largest texture that every GL ES 3.0 and WebGL 2 device has.
};

typedef struct {
    uint32_t width, height;
    mn_color pixels[]; // Premultiplied, top row first.
} mni_baked_page;

/// A rectangle of an image, with a one-pixel border round it on the page. The border repeats the image's
/// own neighbouring pixels, or its edge where it has none, so filtering sees what it would in the source.
typedef struct {
    int32_t left, top; // Where it lies in the untrimmed image.
    uint16_t width, height;
    uint16_t page, x, y; // Its top left corner on the page, inside the border.
    uint16_t unused;
} mni_baked_piece;

/// An image has one piece; none when it is fully transparent; several when it is too large for a page.
typedef struct {
    uint32_t width, height; // Untrimmed.
    float pivot_x, pivot_y; // In pixels from the top left corner: the centre, unless the source has one.
    uint16_t slice[4];      // Nine-slice margins: left, top, right, bottom. Zeros when it has none.
    uint32_t piece_count;
    mni_baked_piece pieces[];
} mni_baked_image;

/// The id of the image that is drawn for another in colour-blind mode, where the pack has one.
static inline uint32_t mni_variant_id(uint32_t id) {
    return id ^ 0x9E3779B9U;
}
