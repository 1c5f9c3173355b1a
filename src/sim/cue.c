// Cues carry what happened in play to `ui`.
#include "base/memory.h"
#include "sim/feature.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

static MNI_ARRAY(mn_cue) waiting;
static size_t heard;

void mn_send_cue(int32_t kind, mn_vec2 position, float value) {
    if (mni_require_update(__func__) && mni_world.game.ui && !mni_world.repeating) {
        *mni_push(&waiting) = (mn_cue){kind, position, value};
    }
}

bool mn_next_cue(mn_cue *cue) {
    if (!mni_require_ui(__func__) || heard == waiting.count) {
        return false;
    }
    *cue = waiting.items[heard++];
    return true;
}

static void forget_cues(void) {
    heard = waiting.count = 0;
}

static void free_cues(void) {
    free(waiting.items);
    memset(&waiting, 0, sizeof waiting);
    heard = 0;
}

MNI_FEATURE(.after_ui = forget_cues, .close = free_cues)
