// Minnow, a 2D game framework. Each topic has a header of its own, and this includes them all.
#pragma once

#include "minnow/camera.h"
#include "minnow/core.h"
#include "minnow/depth.h"
#include "minnow/data.h"
#include "minnow/device.h"
#include "minnow/draw.h"
#include "minnow/game.h"
#include "minnow/grid.h"
#include "minnow/input.h"
#include "minnow/maths.h"
#include "minnow/pool.h"
#include "minnow/random.h"
#include "minnow/shapes.h"
#include "minnow/text.h"
#include "minnow/timer.h"
#include "minnow/tokens.h"
