#include "tool/build/project.h"

#include "platform/shipped.h"
#include "tool/base/path.h"
#include "tool/base/stamp.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

typedef MNI_ARRAY(const char *) found_paths;

static bool is_one_of(const char *text, const char *const *choices) {
    for (; *choices; choices++) {
        if (strcmp(text, *choices) == 0) {
            return true;
        }
    }
    return false;
}

bool source_is_cpp(const char *path) {
    return is_one_of(path_extension(path), (const char *const[]){".cpp", ".cc", ".cxx", NULL});
}

static bool is_source(const char *path) {
    return strcmp(path_extension(path), ".c") == 0 || source_is_cpp(path);
}

static void add_if_code(mni_arena *arena, const char *path, found_paths *found) {
    static const char *const headers[] = {".h", ".hpp", ".hh", ".hxx", ".inc", ".inl", ".def", NULL};
    if (is_source(path) || is_one_of(path_extension(path), headers)) {
        // The compiler would take these for options.
        *mni_push(found) = strchr("-@", path[0]) ? mni_format(arena, "./%s", path) : path;
    }
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool is_build_output(mni_arena *arena, const char *folder) {
    return file_inspect(path_join(arena, folder, "CMakeCache.txt")).exists ||
           file_inspect(path_join(arena, folder, MNI_SHIPPED_PACK_NAME)).exists;
}

bool project_list_code(mni_arena *arena, const char *folder, path_list *code, failure *why) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return fail(why, "%s: cannot be opened as a game's folder: %s", folder, strerror(errno));
    }
    found_paths found = {0};
    bool listed = true;
    for (const struct dirent *entry = readdir(listing); entry && listed; entry = readdir(listing)) {
        const char *path = path_join(arena, folder, entry->d_name);
        path_list inside = {0};
        if (entry->d_name[0] == '.' ||
            is_one_of(entry->d_name, (const char *const[]){"assets", "build", "node_modules", NULL})) {
            continue;
        }
        if (file_inspect(path).is_folder) {
            listed = is_build_output(arena, path) || folder_list(arena, path, &inside, why);
        } else {
            add_if_code(arena, path, &found);
        }
        for (size_t i = 0; i < inside.count; i++) {
            add_if_code(arena, path_join(arena, path, inside.items[i]), &found);
        }
    }
    closedir(listing);
    *code = (path_list){mni_arena_copy(arena, found.items, found.count * sizeof *found.items), found.count};
    qsort(code->items, code->count, sizeof *code->items, compare_paths);
    free(found.items);
    return listed;
}

static void add_included_sources(mni_arena *arena, const char *path, found_paths *included) {
    const char *text = "";
    file_read_text(arena, path, &text, &(failure){0}); // The compiler reports what cannot be read.
    for (const char *line = text; *line; line += strcspn(line, "\n")) {
        line += strspn(line, " \t\r\n");
        const char *at = *line == '#' ? line + 1 + strspn(line + 1, " \t") : "";
        at = strncmp(at, "include", 7) == 0 ? at + 7 + strspn(at + 7, " \t") : "";
        const char *name = *at == '"' ? mni_arena_copy(arena, at + 1, strcspn(at + 1, "\"\n")) : "";
        const char *real =
            is_source(name) ? path_resolve(arena, path_join(arena, path_folder(arena, path), name)) : NULL;
        if (real) {
            *mni_push(included) = real;
        }
    }
}

// A source that another file includes is a part of that one.
static void choose_sources(project *game) {
    mni_arena scratch = {0};
    found_paths included = {0};
    for (size_t i = 0; i < game->code.count; i++) {
        add_included_sources(&scratch, game->code.items[i], &included);
    }
    *mni_push(&included) = NULL;
    game->sources.items = mni_new(&game->arena, const char *, game->code.count);
    for (size_t i = 0; i < game->code.count; i++) {
        const char *path = game->code.items[i];
        const char *real = path_resolve(&scratch, path);
        if (is_source(path) && !(real && is_one_of(real, included.items))) {
            game->sources.items[game->sources.count++] = path;
        }
    }
    free(included.items);
    mni_arena_free(&scratch);
}

static bool take_lock(project *game, failure *why) {
    const char *path = path_join(&game->arena, game->cache, "lock");
    game->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return (game->lock >= 0 && flock(game->lock, LOCK_EX) == 0) ||
           fail(why, "%s: cannot be locked: %s; set XDG_CACHE_HOME to a folder you can write to", path,
                strerror(errno));
}

bool project_open(project *game, const char *folder, failure *why) {
    *game = (project){.folder = folder, .lock = -1};
    mni_arena *arena = &game->arena;
    if (!project_list_code(arena, folder, &game->code, why)) {
        return false;
    }
    choose_sources(game);
    const char *real = path_resolve(arena, folder);
    if (!game->sources.count || !real) {
        return fail(why, "%s: there is no .c or .cpp file here; `minnow new DIR` makes a game", folder);
    }
    game->assets = path_join(arena, folder, "assets");
    game->cache = path_in_cache(
        arena, mni_format(arena, "games/%.100s-%016" PRIx64, path_name(real), stamp_text(0, real)));
    game->generated = path_join(arena, game->cache, "include");
    return folder_make(game->cache, why) && take_lock(game, why);
}

void project_close(project *game) {
    if (game->lock >= 0) {
        close(game->lock);
    }
    mni_arena_free(&game->arena);
    *game = (project){.lock = -1};
}

bool project_bake(project *game, uint64_t effort, bake_result *result, failure *why) {
    bake_options options = {.folder = game->assets,
                            .files = game->extra_files,
                            .code = game->code,
                            .cache = path_join(&game->arena, game->cache, "bake"),
                            .header = path_join(&game->arena, game->generated, "assets.h"),
                            .effort = effort,
                            .editable = game->editable,
                            .only_new_warnings = game->only_new_warnings};
    return bake(&options, result, why);
}

// The sum is the same in any order, so it does not matter how the folder was named.
uint64_t project_code_hash(project *game) {
    uint64_t sum = stamp_text(0, MINNOW_VERSION);
    for (size_t i = 0; i < game->code.count; i++) {
        const char *text = "";
        file_read_text(&game->arena, game->code.items[i], &text, &(failure){0});
        uint64_t hash = 0;
        for (size_t length = 0; *text; text += length + strspn(text + length, "\r\n")) {
            length = strcspn(text, "\r\n");
            hash = stamp_bytes(hash, (mni_bytes){(const uint8_t *)text, length});
        }
        sum += hash;
    }
    return sum;
}
