#include "tool/ship/desktop.h"

#include "platform/shipped.h"
#include "tool/base/path.h"

#include <string.h>

static const char *program_name(shipment *game, const char *extension) {
    mni_arena *arena = &game->project.arena;
    char *name = mni_format(arena, "%s%s", path_name(path_resolve(arena, game->options->folder)), extension);
    for (char *at = name; *at; at++) {
        *at = (uint8_t)*at < ' ' || strchr("<>:\"\\|?*", *at) ? (char)'_' : *at; // Windows refuses these.
    }
    return name;
}

bool desktop_add_program(const toolchain *tools, shipment *game, const char *const *libraries,
                         const char *extension, bundle *files, failure *why) {
    const char *path = toolchain_scratch(tools, game, "program.exe");
    const char *runtime = NULL;
    command_line link = {0};
    for (size_t i = 0; i < tools->compile.count; i++) {
        command_add(&link, tools->compile.items[i]);
    }
    for (size_t i = 0; i < game->project.sources.count; i++) {
        if (source_is_cpp(game->project.sources.items[i])) {
            command_add(&link, "--driver-mode=g++", "-static-libstdc++", "-static-libgcc");
        }
    }
    if (!toolchain_build_runtime(tools, game, "sdl", &runtime, why) ||
        !toolchain_compile_game(tools, game, &link, why)) {
        command_free(&link);
        return false;
    }
    command_add(&link, runtime, "-o", path, "-s", "-Wl,--gc-sections", "-Wl," SHIPMENT_LINK_OPTION, "-lm");
    command_add_list(&link, libraries);
    mni_bytes pack;
    if (!shipment_run(game, &link, why) || !shipment_pack(game, &pack, why)) {
        return false;
    }
    bundle_add(files, MNI_SHIPPED_PACK_NAME, pack);
    return bundle_add_file(files, program_name(game, extension), path, true, why);
}
