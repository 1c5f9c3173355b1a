// The classes of a Tiled project. A map holds only the members that differ from their class's defaults.
#include "tool/base/path.h"
#include "tool/import/tiled_reader.h"

#include <dirent.h>
#include <string.h>

// The listing is not a dependency: every save of game.c would import the map again, and a map comes to use
// a new project's classes only by being saved itself.
static const char *project_in(mni_arena *arena, const char *folder) {
    const char *first = NULL;
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (*name != '.' && path_has_extension(name, ".tiled-project") &&
            (!first || strcmp(name, first) < 0)) {
            first = mni_format(arena, "%s", name);
        }
    }
    if (listing) {
        closedir(listing);
    }
    return first;
}

void tiled_read_classes(tiled_reader *reader, const import_source *source) {
    mni_arena *arena = reader->map.arena;
    const char *climb = "", *name = NULL;
    // One step for each folder of the asset's path, and a last one to the game's own.
    for (const char *rest = source->asset_path;; climb = mni_format(arena, "../%s", climb)) {
        name = project_in(
            arena, path_join(arena, path_folder(arena, source->path), mni_format(arena, "%s.", climb)));
        if (name || !rest) {
            break;
        }
        rest = *rest ? strchr(rest + 1, '/') : NULL;
    }
    const char *path =
        name ? import_find(reader->map.context, source->path, mni_format(arena, "%s%s", climb, name)) : NULL;
    reader->project = path ? tiled_open(reader, path, "project") : NULL;
}

const tiled_node *tiled_class_named(const tiled_reader *reader, const char *name) {
    const tiled_node *each = *name ? tiled_child(reader->project, "propertytype") : NULL;
    while (each && strcmp(tiled_text(each, "name", ""), name) != 0) {
        each = tiled_next(each);
    }
    return each;
}
