#include "platform/shipped.h"

#include "minnow/core.h"

#include <SDL3/SDL.h>
#include <stdio.h>

// The program's folder, or an app's resources. On Android a bare name reaches the package's assets.
static void path_beside_program(char *path, size_t size, const char *name) {
#ifdef SDL_PLATFORM_ANDROID
    const char *folder = NULL;
#else
    const char *folder = SDL_GetBasePath();
#endif
    SDL_snprintf(path, size, "%s%s", folder ? folder : "", name);
}

mni_bytes mni_platform_shipped_pack(void) {
    static mni_bytes pack;
    char path[4096];
    path_beside_program(path, sizeof path, MNI_SHIPPED_PACK_NAME);
    pack.data = SDL_LoadFile(path, &pack.size);
    if (!pack.data) {
        mn_log("minnow: cannot read the game's assets; keep the game's files together (%s)", SDL_GetError());
    }
    return pack;
}

void mni_platform_announce(const char *line) {
    puts(line);
    fflush(stdout);
}

void mni_platform_record(mni_bytes piece) {
    static SDL_IOStream *file;
    static bool tried;
    if (!tried) {
        tried = true;
        char path[4096];
        path_beside_program(path, sizeof path, "last.replay");
        file = SDL_IOFromFile(path, "wb");
        if (!file) {
            mn_log("minnow: cannot record: %s", SDL_GetError());
        }
    }
    if (file && SDL_WriteIO(file, piece.data, piece.size) == piece.size) {
        SDL_FlushIO(file);
    }
}
