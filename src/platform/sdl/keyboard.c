#include "platform/keyboard.h"

#include "platform/sdl/sdl.h"

// These keys have the numbers of their scancodes.
uint32_t mni_platform_key_character(mn_button key) {
    return SDL_GetKeyFromScancode((SDL_Scancode)key, SDL_KMOD_NONE, true);
}
