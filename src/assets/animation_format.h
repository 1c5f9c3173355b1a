// Sprite animations in a pack: one loop of frames, with any ping-pong written out.
#pragma once

#include "assets/pack.h"

enum {
    MNI_ASSET_ANIMATION = MNI_ASSET_KIND('A', 'N', 'I', 'M'),
    MNI_LONGEST_ANIMATION = 8 * 3600 * 1000, // Milliseconds.
};

typedef struct {
    mn_image image;
    uint32_t end; // Milliseconds from the start of the loop; it rises from frame to frame.
} mni_baked_frame;

typedef struct {
    uint32_t frame_count;
    uint32_t stop; // The millisecond at which it finishes, perhaps some loops in; 0 for never.
    mni_baked_frame frames[];
} mni_baked_animation;
