// What a game keeps between runs: named files in the player's data folder, or the browser's local storage.
#pragma once

#include "base/arena.h"
#include "base/memory.h"

typedef enum {
    MNI_STORAGE_DONE,
    MNI_STORAGE_MISSING,
    MNI_STORAGE_BUSY,
    MNI_STORAGE_FAILED, // The cause has been logged.
} mni_storage_result;

/// A write. It and all it points at stay as they are until it is no longer busy.
typedef struct {
    const char *game, *name;
    const char *backup; // The name that the old contents move to, or null.
    mni_bytes contents;
    struct mni_storage_worker *worker; // The port's own.
    mni_storage_result result;
} mni_storage_write;

/// `game` and `name` are fit to be file names.
mni_storage_result mni_platform_storage_read(const char *game, const char *name, mni_arena *arena,
                                             mni_bytes *contents);

/// Starts a write, which does not hold up the frame. Whenever the process dies, the name holds the old
/// contents or the new, or is missing while the backup holds the old.
void mni_platform_storage_start(mni_storage_write *write);
/// Brings the write's result up to date, after waiting for it if asked to.
void mni_platform_storage_poll(mni_storage_write *write, bool wait);
