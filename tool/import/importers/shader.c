// Fragment shaders. The device's own driver compiles them, so the pack keeps the text, and the path for
// errors.
#include "assets/shader_format.h"
#include "tool/base/buffer.h"
#include "tool/base/path.h"
#include "tool/import/importer.h"

#include <string.h>

static import_claim claims(const char *asset_path) {
    return path_has_extension(asset_path, ".frag") || path_has_extension(asset_path, ".glsl") ? CLAIM_TYPE
                                                                                              : CLAIM_NONE;
}

static bool import(import_context *context, const import_source *source, failure *why) {
    const char *text;
    if (!import_read_text(context, source->path, &text, why)) {
        return false;
    }
    if (!strstr(text, "effect")) {
        return fail(why, "%s: a shader must define vec4 effect(vec4 color, vec2 uv), and needs no main",
                    source->path);
    }
    buffer blob = {0};
    buffer_add(&blob, source->asset_path, strlen(source->asset_path) + 1);
    buffer_add(&blob, text, strlen(text));
    buffer_add(&blob, "\n", sizeof "\n");
    import_add_blob(context, &(import_blob){MNI_ASSET_SHADER, source->name, .contents = buffer_bytes(&blob),
                                            .prefix = "SHADER_", .handle_type = "mn_shader"});
    buffer_free(&blob);
    return true;
}

const importer shader_importer = {claims, import};
