// Work spread over the processor's cores.
#pragma once

#include <stddef.h>

typedef void parallel_job(void *context, size_t index);

/// Runs `job` for each index below `count`, in any order, and returns when all have finished.
void parallel_for(size_t count, parallel_job *job, void *context);
