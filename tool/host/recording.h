// The file that `minnow run --record` writes.
#pragma once

#include "tool/base/failure.h"

/// Records the next run. A file already at `path` stays as it is until the game has started.
void recording_start(const char *path);
/// Says whether all of the recording reached the file.
bool recording_finish(failure *why);
