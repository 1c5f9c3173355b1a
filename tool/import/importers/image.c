// A picture that nothing else wants is one sprite.
#include "tool/base/path.h"
#include "tool/import/importer.h"

static bool is_other_picture(const char *path) {
    static const char *const extensions[] = {".gif", ".bmp", ".webp", ".tga", ".avif", ".tif", ".tiff"};
    for (int32_t i = 0; i < MN_COUNT(extensions); i++) {
        if (path_has_extension(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static import_claim claims(const char *asset_path) {
    return bitmap_has_extension(asset_path) || is_other_picture(asset_path) ? CLAIM_PLAIN : CLAIM_NONE;
}

static bool import(import_context *context, const import_source *source, failure *why) {
    if (is_other_picture(source->path)) {
        import_warn(context, "%s: is left out, as only PNG and JPEG pictures are read; export it as PNG",
                    source->path);
        return true;
    }
    import_image image = {.name = source->name};
    if (!bitmap_decode(import_arena(context), source->path, source->contents, &image.pixels, why)) {
        return false;
    }
    import_add_image(context, &image);
    return true;
}

const importer image_importer = {.claims = claims, .import = import};
