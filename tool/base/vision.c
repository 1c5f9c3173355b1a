#include "tool/base/vision.h"

#include <math.h>

// clang-format off
const vision_model vision_models[VISION_COUNT] = {
    {"normal", "Full colour vision", {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
    {"protan", "Protan: no red cones",
     {{0.152286f, 1.052583f, -0.204868f}, {0.114503f, 0.786281f, 0.099216f}, {-0.003882f, -0.048116f, 1.051998f}}},
    {"deutan", "Deutan: no green cones",
     {{0.367322f, 0.860646f, -0.227968f}, {0.280085f, 0.672501f, 0.047413f}, {-0.011820f, 0.042940f, 0.968881f}}},
    {"tritan", "Tritan: no blue cones",
     {{1.255528f, -0.076749f, -0.178779f}, {-0.078411f, 0.930809f, 0.147602f}, {0.004733f, 0.691367f, 0.303900f}}},
    {"grey", "Grey: no colour at all",
     {{0.2126f, 0.7152f, 0.0722f}, {0.2126f, 0.7152f, 0.0722f}, {0.2126f, 0.7152f, 0.0722f}}},
};

// Björn Ottosson's Oklab (2020).
static const float to_cones[3][3] = {{0.4122214708f, 0.5363325363f, 0.0514459929f},
                                     {0.2119034982f, 0.6806995451f, 0.1073969566f},
                                     {0.0883024619f, 0.2817188376f, 0.6299787005f}};
static const float to_oklab[3][3] = {{0.2104542553f, 0.7936177850f, -0.0040720468f},
                                     {1.9779984951f, -2.4285922050f, 0.4505937099f},
                                     {0.0259040371f, 0.7827717662f, -0.8086757660f}};
// clang-format on

typedef struct {
    double at[3];
} triple;

static triple through(const float rows[3][3], triple from, double (*finish)(double)) {
    triple to;
    for (int32_t i = 0; i < 3; i++) {
        to.at[i] = finish(rows[i][0] * from.at[0] + rows[i][1] * from.at[1] + rows[i][2] * from.at[2]);
    }
    return to;
}

static double linear(uint8_t level) {
    double value = level / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double displayable(double value) {
    return fmin(fmax(value, 0), 1);
}

static double percent(double value) {
    return 100 * value;
}

static triple appearance(vision seen_with, mn_color color) {
    triple light = {{linear(color.r), linear(color.g), linear(color.b)}};
    light = through(vision_models[seen_with].rows, light, displayable);
    return through(to_oklab, through(to_cones, light, cbrt), percent);
}

double vision_difference(vision seen_with, mn_color a, mn_color b) {
    triple p = appearance(seen_with, a), q = appearance(seen_with, b);
    return hypot(hypot(p.at[0] - q.at[0], p.at[1] - q.at[1]), p.at[2] - q.at[2]);
}
