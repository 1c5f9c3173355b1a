#include "platform/keyboard.h"

uint32_t mni_platform_key_character(mn_button key) {
    (void)key;
    return 0;
}
