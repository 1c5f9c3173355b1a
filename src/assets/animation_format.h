// Sprite animations in a pack: one loop of frames, with any ping-pong written out.
#pragma once

#include "assets/pack.h"

enum {
    MNI_ASSET_ANIMATION = MNI_ASSET_KIND('A', 'N', 'I', 'M'),
    // Times are in a unit that divides a tick, a millisecond and the usual frame rates, so nothing drifts.
    MNI_ANIMATION_TICK = 1000,
    MNI_ANIMATION_SECOND = MNI_ANIMATION_TICK * MN_TICK_RATE,
    MNI_ANIMATION_MILLISECOND = MNI_ANIMATION_SECOND / 1000,
    MNI_LONGEST_ANIMATION = 8 * 3600 * MNI_ANIMATION_SECOND,
};

typedef struct {
    mn_image image;
    uint32_t end; // From the start of the loop; it rises from frame to frame.
} mni_baked_frame;

typedef struct {
    uint32_t frame_count;
    uint32_t stop; // When it finishes, perhaps some loops in; 0 for never.
    mni_baked_frame frames[];
} mni_baked_animation;
