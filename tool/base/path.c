#include "tool/base/path.h"

#include <SDL3/SDL_filesystem.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

const char *path_join(mni_arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0) {
        return mni_format(arena, "%s", name);
    }
    return mni_format(arena, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

const char *path_folder(mni_arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    return length ? mni_arena_copy(arena, path, length > 1 ? length - 1 : 1) : ".";
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path);
    size_t tail = strlen(extension);
    return length > tail && strcasecmp(path + length - tail, extension) == 0;
}

bool path_has_any_extension(const char *path, const char *const *extensions, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

const char *path_without_extension(mni_arena *arena, const char *path) {
    return mni_arena_copy(arena, path, (size_t)(path_extension(path) - path));
}

const char *path_resolve(mni_arena *arena, const char *path) {
    char *resolved = realpath(path, NULL);
    const char *copy = resolved ? mni_format(arena, "%s", resolved) : NULL;
    free(resolved);
    return copy;
}

int path_order(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool path_is_same(mni_arena *arena, const char *a, const char *b) {
    const char *real_a = path_resolve(arena, a), *real_b = path_resolve(arena, b);
    return real_a && real_b && strcmp(real_a, real_b) == 0;
}

static char program_folder[PATH_MAX];

// SDL's own copy is made with no lock, and goes when a window closes.
static void find_program_folder(void) {
    snprintf(program_folder, sizeof program_folder, "%s", SDL_GetBasePath() ? SDL_GetBasePath() : "./");
}

static const char *beside_program(mni_arena *arena, const char *name) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_program_folder);
    return path_join(arena, program_folder, name);
}

const char *path_of_program(mni_arena *arena) {
    return beside_program(arena, "minnow");
}

const char *path_of_resource(mni_arena *arena, const char *name) {
    // A build tree has share/ beside the program; an installation has it beside bin/.
    const char *share = beside_program(arena, "share/minnow");
    if (access(share, F_OK) != 0) {
        share = beside_program(arena, "../share/minnow");
    }
    const char *path = path_join(arena, share, name);
    const char *resolved = path_resolve(arena, path);
    return resolved ? resolved : path;
}

const char *path_in_cache(mni_arena *arena, const char *name) {
    const char *cache = getenv("XDG_CACHE_HOME");
    if (cache && cache[0] == '/') {
        return mni_format(arena, "%s/minnow/%s", cache, name);
    }
    const char *home = getenv("HOME");
    return mni_format(arena, "%s/.cache/minnow/%s", home ? home : ".", name);
}
