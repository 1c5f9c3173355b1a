// How colours look without one kind of cone: Machado, Oliveira and Fernandes (2009), at severity 1.
#pragma once

#include "minnow/core.h"

typedef enum {
    VISION_NORMAL,
    VISION_PROTAN,
    VISION_DEUTAN,
    VISION_TRITAN,
    VISION_GREY, // Luminance alone.
    VISION_COUNT
} vision;

typedef struct {
    const char *name, *description;
    float rows[3][3]; // On linear red, green and blue.
} vision_model;

extern const vision_model vision_models[VISION_COUNT];

/// How unlike two colours look: their distance in Oklab, times 100. Black is 100 from white.
double vision_difference(vision seen_with, mn_color a, mn_color b);
