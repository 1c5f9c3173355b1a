// Imports a level a second time, for the editor: with every tile that it could be painted with.
#include "tool/base/path.h"
#include "tool/import/importer.h"

extern const importer tiled_importer, pixel_level_importer;

static const importer *format_of(const char *asset_path) {
    return path_has_extension(asset_path, ".png") ? &pixel_level_importer : &tiled_importer;
}

static import_claim claims(const char *asset_path) {
    return format_of(asset_path)->claims(asset_path);
}

// The first import says what is wrong with a level. One that fails only here opens read-only.
static bool import(import_context *context, const import_source *source, failure *why) {
    format_of(source->asset_path)->import(context, source, why);
    return true;
}

const importer editable_importer = {.claims = claims, .import = import, .is_for_editor = true};
