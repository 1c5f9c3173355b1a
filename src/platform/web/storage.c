// Saves, in the browser's local storage, where each write is atomic and immediate. storage.js is the other
// half.
#include "platform/storage.h"
#include "platform/web/web.h"

enum {
    MISSING = -1
}; // Any other negative size means that the browser refuses.

/// Returns the size of what is stored, and copies it when `to` is not null.
MNI_WEB_IMPORT(storage, read)
int32_t storage_read(const char *game, const char *name, uint8_t *to, size_t room);
MNI_WEB_IMPORT(storage, write)
bool storage_write(const char *game, const char *name, const char *backup, const uint8_t *contents,
                   size_t size);

mni_storage_result mni_platform_storage_read(const char *game, const char *name, mni_arena *arena,
                                             mni_bytes *contents) {
    int32_t size = storage_read(game, name, NULL, 0);
    if (size < 0) {
        return size == MISSING ? MNI_STORAGE_MISSING : MNI_STORAGE_FAILED;
    }
    uint8_t *data = mni_new(arena, uint8_t, (size_t)size);
    *contents = (mni_bytes){data, (size_t)size};
    return storage_read(game, name, data, (size_t)size) == size ? MNI_STORAGE_DONE : MNI_STORAGE_FAILED;
}

void mni_platform_storage_start(mni_storage_write *write) {
    bool written =
        storage_write(write->game, write->name, write->backup, write->contents.data, write->contents.size);
    write->result = written ? MNI_STORAGE_DONE : MNI_STORAGE_FAILED;
}

void mni_platform_storage_poll(mni_storage_write *write, bool wait) {
    (void)write, (void)wait;
}
