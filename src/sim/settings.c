#include "sim/settings.h"

#include "sim/screen.h"
#include "sim/world.h"

mn_settings mni_settings = {.music_volume = 1, .effects_volume = 1, .text_size = 1};

float mni_menu_scale(float usual) {
    const mni_screen *screen = &mni_current_screen;
    float least = mni_world.scripted ? 0 : screen->pixels_per_point / screen->pixels_per_unit;
    return mn_max(usual, least) * mni_settings.text_size;
}
