// Slots: rectangles of pixels in the one texture array. Records name a slot and not a place, so the atlas
// may move pixels about, and it uploads them again after a lost context. None of this needs GL.
#pragma once

#include "minnow/maths.h"

/// Goes in the low bits of mn_record.what. Slot 0 draws nothing.
typedef uint32_t mni_slot;

enum {
    MNI_LARGEST_SLOT = 2046 // Pixels a side.
};

/// Adds transparent pixels whose top left corner lies at `corner` from the record's position, a unit a
/// pixel. The slot lasts until it is removed or mni_frame_close, whatever happens to the pack.
mni_slot mni_slot_add(mn_size size, mn_vec2 corner);
/// The slot's top left pixel, premultiplied, to be written before the frame is rendered. Rows are
/// width + 2 apart, because a border of one pixel, which filtering reads, lies all round.
mn_color *mni_slot_edit(mni_slot slot);
/// Frees a slot. Records that this frame already has still draw.
void mni_slot_remove(mni_slot slot);

/// The slot of an image's next piece, or 0.
mni_slot mni_slot_next(mni_slot slot);
/// What a slot covers, from the record's position.
mn_rect mni_slot_bounds(mni_slot slot);
