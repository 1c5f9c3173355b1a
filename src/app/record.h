// Records a run as a replay.
#pragma once

#include "base/memory.h"

/// Gets each piece of the file in turn. A tick's input comes before the tick runs, so it outlives a crash.
typedef void mni_record_sink(mni_bytes piece);

/// Records the next run.
void mni_record_to(mni_record_sink *sink);
