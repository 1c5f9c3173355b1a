#include "tool/base/lock.h"

#include "tool/base/file.h"
#include "tool/base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

bool lock_take(file_lock *lock, const char *path, failure *why) {
    mni_arena arena = {0};
    bool has_folder = folder_make(path_folder(&arena, path), why);
    mni_arena_free(&arena);
    if (!has_folder) {
        return false;
    }
    lock->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    lock->held = lock->descriptor >= 0;
    return (lock->held && flock(lock->descriptor, LOCK_EX) == 0) ||
           fail(why, "%s: cannot be locked: %s; set XDG_CACHE_HOME to a folder you can write to", path,
                strerror(errno));
}

void lock_release(file_lock *lock) {
    if (lock->held) {
        close(lock->descriptor);
    }
    *lock = (file_lock){0};
}
