// Paths, with forward slashes, and the places where the tool keeps things.
#pragma once

#include "base/arena.h"

/// `name` inside `folder`, or `name` itself when it is absolute or the folder is "" or ".".
const char *path_join(mni_arena *arena, const char *folder, const char *name);
/// All but the last part; "." when there is only one.
const char *path_folder(mni_arena *arena, const char *path);
/// The last part.
const char *path_name(const char *path);
/// The last part's extension with its dot, or "".
const char *path_extension(const char *path);
/// Whether the path ends in `extension`, such as ".png", in any letter case.
bool path_has_extension(const char *path, const char *extension);
bool path_has_any_extension(const char *path, const char *const *extensions, int32_t count);
const char *path_without_extension(mni_arena *arena, const char *path);
/// The absolute path with links resolved, or null when nothing is there.
const char *path_resolve(mni_arena *arena, const char *path);

/// Orders a list of paths by their bytes, for qsort and bsearch.
int path_order(const void *left, const void *right);

/// Whether both lead to one file or folder that is there.
bool path_is_same(mni_arena *arena, const char *a, const char *b);

/// The tool itself, to run another copy.
const char *path_of_program(mni_arena *arena);
/// Something that is installed with the tool: "include", "src", "templates/starter".
const char *path_of_resource(mni_arena *arena, const char *name);
/// A place in the user's cache folder for Minnow. It may not exist yet.
const char *path_in_cache(mni_arena *arena, const char *name);
