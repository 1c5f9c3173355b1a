// The keyboard's layout. keyboard.js is the other half.
#include "platform/keyboard.h"

#include "platform/web/web.h"

MNI_WEB_IMPORT(keyboard, character) uint32_t keyboard_character(mn_button key);

uint32_t mni_platform_key_character(mn_button key) {
    return keyboard_character(key);
}
