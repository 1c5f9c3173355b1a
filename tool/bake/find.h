// How an import finds and names files, and notes what it looked at.
#pragma once

#include "tool/bake/context.h"
#include "tool/bake/record.h"

/// The name of the asset at an asset path.
const char *find_asset_name(mni_arena *arena, const char *asset_path);
/// Where the file at `path` lies, from the assets folder.
const char *find_asset_path(import_context *context, const char *path);
/// Makes the import depend on a file, which need not exist.
void find_depend_on(import_context *context, const char *path);
/// Whether the folder of a RECORD_READ_FOLDER still holds the names that it lists.
bool find_note_holds(mni_arena *arena, const char *folder, const record *note);
