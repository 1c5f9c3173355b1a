// Dated backups of a project's folder.
#pragma once

#include "tool/base/file.h"

typedef struct {
    const char *folder, *destination;
    path_list excluded; // Shell patterns, for a name or for a path inside the folder.
    int32_t keep;       // At least 1.
    bool zip;
} snapshot_request;

/// Writes a new snapshot and reads it back, and only then removes the oldest. Gives the new one's path.
bool snapshot_take(mni_arena *arena, const snapshot_request *request, const char **path, failure *why);
