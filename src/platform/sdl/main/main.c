// The entry point for a game inside a CMake project. On phones SDL owns the real one, and calls this.
#include <SDL3/SDL_main.h>

int mni_shipped_main(void); // The generated main, renamed by templates/game.cmake.

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    return mni_shipped_main();
}
