// Snapshots are named PROJECT-2027-01-31.tar.gz, and further ones of that day PROJECT-2027-01-31_2.tar.gz.
#include "tool/snapshot/snapshot.h"

#include "tool/base/path.h"
#include "tool/snapshot/contents.h"
#include "tool/snapshot/origin.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    DATE_LENGTH = sizeof "2027-01-31" - 1
};

// The destination is locked while this is written, so one name serves.
static const char unfinished[] = ".minnow-snapshot.tmp";

typedef struct {
    const char *name, *date;
    uint32_t serial;
} snapshot;

typedef MNI_ARRAY(snapshot) snapshot_list;

static bool parse_name(const char *project, const char *name, snapshot *found) {
    size_t length = strlen(project);
    if (strncmp(name, project, length) != 0 || name[length] != '-') {
        return false;
    }
    const char *date = name + length + 1;
    regex_t shape;
    regcomp(&shape,
            "^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])(_[2-9]|_[1-9][0-9]{1,7})?\\.(tar\\.gz|zip)$",
            REG_EXTENDED | REG_NOSUB);
    bool matches = regexec(&shape, date, 0, NULL, 0) == 0;
    regfree(&shape);
    bool numbered = matches && date[DATE_LENGTH] == '_';
    *found = (snapshot){name, date, numbered ? (uint32_t)strtoul(date + DATE_LENGTH + 1, NULL, 10) : 1};
    return matches;
}

static bool is_snapshot(const char *project, const char *name) {
    return strcmp(name, unfinished) == 0 || parse_name(project, name, &(snapshot){0});
}

static int newest_first(const void *left, const void *right) {
    const snapshot *a = left;
    const snapshot *b = right;
    int by_date = strncmp(b->date, a->date, DATE_LENGTH);
    return by_date ? by_date : (b->serial > a->serial) - (b->serial < a->serial);
}

// Two folders may have one name. A folder that is gone is taken for this one, before it was moved.
static bool is_of_another_folder(mni_arena *arena, const char *path, const char *folder) {
    const char *taken_of = origin_read(arena, path);
    return taken_of && strcmp(taken_of, folder) != 0 && file_inspect(taken_of).is_folder;
}

// Returns the serial for today's next snapshot.
static uint32_t list_snapshots(mni_arena *arena, const snapshot_request *request, DIR *destination,
                               const char *today, snapshot_list *list) {
    const char *project = path_name(request->folder);
    uint32_t next = 1;
    for (const struct dirent *entry = readdir(destination); entry; entry = readdir(destination)) {
        snapshot found;
        struct stat status;
        if (!parse_name(project, mni_format(arena, "%s", entry->d_name), &found)) {
            continue;
        }
        next = strncmp(found.date, today, DATE_LENGTH) == 0 && found.serial >= next ? found.serial + 1 : next;
        if (fstatat(dirfd(destination), found.name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(status.st_mode) &&
            !is_of_another_folder(arena, path_join(arena, request->destination, found.name),
                                  request->folder)) {
            *mni_push(list) = found;
        }
    }
    if (list->count) {
        qsort(list->items, list->count, sizeof *list->items, newest_first);
    }
    return next;
}

static bool write_snapshot(const snapshot_request *request, int destination, const char *name, failure *why) {
    unlinkat(destination, unfinished, 0);
    // Only its owner may read it, since that may be true of a file inside.
    int file = openat(destination, unfinished, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file < 0) {
        return fail(why, "%s: cannot be written: %s", request->destination, strerror(errno));
    }
    // The new name must be on the disk before any old one leaves it.
    bool written = contents_archive(request, path_name(request->folder), is_snapshot, file, why) &&
                   ((renameat(destination, unfinished, destination, name) == 0 &&
                     (fsync(destination) == 0 || errno == EINVAL)) ||
                    fail(why, "%s/%s: cannot be written: %s", request->destination, name, strerror(errno)));
    close(file);
    unlinkat(destination, unfinished, 0);
    return written;
}

static bool take_in(mni_arena *arena, const snapshot_request *request, DIR *destination, const char **path,
                    failure *why) {
    char today[DATE_LENGTH + 1] = "";
    struct tm date;
    strftime(today, sizeof today, "%Y-%m-%d", localtime_r(&(time_t){time(NULL)}, &date));
    const char *project = path_name(request->folder);
    snapshot_list old = {0};
    uint32_t serial = list_snapshots(arena, request, destination, today, &old);
    const char *name =
        mni_format(arena, "%s-%s%s.%s", project, today, serial > 1 ? mni_format(arena, "_%u", serial) : "",
                   request->zip ? "zip" : "tar.gz");
    *path = path_join(arena, request->destination, name);
    bool taken = write_snapshot(request, dirfd(destination), name, why);
    // The new one counts as the newest, even beside one that a wrong clock dated later.
    for (size_t i = (size_t)request->keep - 1; taken && i < old.count; i++) {
        taken = unlinkat(dirfd(destination), old.items[i].name, 0) == 0 ||
                fail(why, "%s/%s: cannot be removed: %s", request->destination, old.items[i].name,
                     strerror(errno));
    }
    free(old.items);
    return taken;
}

bool snapshot_take(mni_arena *arena, const snapshot_request *request, const char **path, failure *why) {
    snapshot_request resolved = *request;
    resolved.folder = path_resolve(arena, request->folder);
    if (!resolved.folder || !file_inspect(resolved.folder).is_folder || !*path_name(resolved.folder)) {
        return fail(why, "%s: is not a project's folder", request->folder);
    }
    if (!folder_make(request->destination, why)) {
        return false;
    }
    resolved.destination = path_resolve(arena, request->destination);
    DIR *destination = resolved.destination ? opendir(resolved.destination) : NULL;
    if (!destination) {
        return fail(why, "%s: cannot be opened: %s", request->destination, strerror(errno));
    }
    flock(dirfd(destination), LOCK_EX); // Closing it unlocks it.
    bool taken = take_in(arena, &resolved, destination, path, why);
    closedir(destination);
    return taken;
}
