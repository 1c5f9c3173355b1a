// The audio device that is not there. A test plugs it in, and plays it with mni_audio_queue_render.
#pragma once

#include "platform/audio_queue.h"

typedef struct {
    bool plugged_in;
    bool paused; // What the game last asked for.
} mni_null_audio_device;

extern mni_null_audio_device mni_null_audio;
