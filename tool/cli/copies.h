// The options of `minnow run` that are about playing together, and the other copies that --players starts.
#pragma once

#include "tool/cli/command.h"
#include "tool/host/host.h"

/// Reads those options into `options`, and sets up the match. False, having said why, when they are wrong.
bool copies_read_options(const arguments *given, host_options *options);
/// Waits for the other copies. False when one of them failed.
bool copies_finish(bool succeeded, failure *why);
