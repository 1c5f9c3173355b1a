// Nothing is kept: every game starts fresh, and every write is taken and dropped.
#include "platform/storage.h"

mni_storage_result mni_platform_storage_read(const char *game, const char *name, mni_arena *arena,
                                             mni_bytes *contents) {
    (void)game, (void)name, (void)arena, (void)contents;
    return MNI_STORAGE_MISSING;
}

void mni_platform_storage_start(mni_storage_write *write) {
    write->result = MNI_STORAGE_DONE;
}

void mni_platform_storage_poll(mni_storage_write *write, bool wait) {
    (void)write, (void)wait;
}
