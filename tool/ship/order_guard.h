// gcc evaluates arguments in another order than clang, which builds a game for every other device.
#pragma once

#include "tool/base/buffer.h"
#include "tool/build/project.h"

/// Appends C that stops any compiler but clang if that order matters to the game, and says where.
bool order_guard_print(project *game, buffer *source, failure *why);
