#include "minnow/maths.h"

static uint8_t to_byte(float value) {
    return (uint8_t)(mn_clamp(value, 0, 255) + 0.5f);
}

mn_color mn_fade(mn_color color, float opacity) {
    color.a = to_byte((float)color.a * opacity);
    return color;
}

mn_color mn_mix(mn_color from, mn_color to, float t) {
    return mn_rgba(to_byte(mn_lerp(from.r, to.r, t)), to_byte(mn_lerp(from.g, to.g, t)),
                   to_byte(mn_lerp(from.b, to.b, t)), to_byte(mn_lerp(from.a, to.a, t)));
}

mn_color mn_hsv(float hue, float saturation, float value) {
    uint8_t channels[3];
    for (int32_t i = 0; i < 3; i++) {
        // A channel is full within a sixth of a turn of its own hue, and gone beyond a third.
        float sixths_away = mn_abs(mn_wrap(hue * (6 / MN_TAU) - 2 * (float)i, -3, 3));
        channels[i] = to_byte(255 * value * (1 - saturation * mn_clamp(sixths_away - 1, 0, 1)));
    }
    return mn_rgb(channels[0], channels[1], channels[2]);
}
