// How debug shapes learn which camera the world is seen through.
#pragma once

#include "gfx/scope.h"
#include "minnow/camera.h"

/// When set, hears of each camera that begins on the screen.
extern void (*mni_camera_listener)(mn_camera camera);
