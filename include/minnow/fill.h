// Filling a rectangle with an image: stretched, nine-sliced or tiled. For `draw` and `ui`.
//
//     mn_nine_slice(IMAGE_PANEL, mn_rect_at(20, 20, 200, 80), .margins = {6, 6, 6, 6});
#pragma once

#include "draw.h"

MN_BEGIN_DECLS

/// Widths in from each side, in the image's pixels.
typedef struct mn_margins {
    float left, top, right, bottom;
} mn_margins;

/// The last named arguments of each call here. They mean what they do for mn_draw.
#define MN_FILL_FIELDS                                                                                       \
    mn_color tint MN_DEFAULT({255, 255, 255, 255});                                                          \
    float opacity MN_DEFAULT(1);                                                                             \
    bool additive MN_DEFAULT(false);                                                                         \
    int32_t layer MN_DEFAULT(0);                                                                             \
    float order MN_DEFAULT(0);                                                                               \
    mn_sampling sampling MN_DEFAULT(MN_SAMPLING_DEFAULT);
#define MN_FILL_DEFAULTS .tint = {255, 255, 255, 255}, .opacity = 1

// clang-format off
typedef struct mn_stretch_args {
    mn_image image;
    mn_rect area;
    mn_rect part MN_DEFAULT({0, 0, MN_UNSET, MN_UNSET}); ///< In the image's pixels; all of it when left out.
    MN_FILL_FIELDS
} mn_stretch_args;
#define mn_stretch_args_defaults .part = {0, 0, MN_UNSET, MN_UNSET}, MN_FILL_DEFAULTS

typedef struct mn_nine_slice_args {
    mn_image image;
    mn_rect area;
    mn_margins margins MN_DEFAULT({MN_UNSET, 0, 0, 0}); ///< The image's own when left out, or else thirds.
    float scale MN_DEFAULT(1);                          ///< Of the corners.
    MN_FILL_FIELDS
} mn_nine_slice_args;
#define mn_nine_slice_args_defaults .margins = {MN_UNSET, 0, 0, 0}, .scale = 1, MN_FILL_DEFAULTS

typedef struct mn_repeat_args {
    mn_image image;
    mn_rect area;
    mn_vec2 offset MN_DEFAULT({}); ///< Moves the pattern, in units: animate it to scroll.
    float scale MN_DEFAULT(1);
    MN_FILL_FIELDS
} mn_repeat_args;
#define mn_repeat_args_defaults .scale = 1, MN_FILL_DEFAULTS
// clang-format on

/// Stretches an image, or a `.part` of it, over an area: `mn_stretch(image, area)`.
#define mn_stretch(...) mn_stretch_with(MN_ARGS2(mn_stretch_args, image, area, __VA_ARGS__))
/// Stretches an image's middle and edges over an area, and keeps its corners: `mn_nine_slice(image, area)`.
#define mn_nine_slice(...) mn_nine_slice_with(MN_ARGS2(mn_nine_slice_args, image, area, __VA_ARGS__))
/// Tiles an area with an image, from its top left corner: `mn_repeat(image, area)`.
#define mn_repeat(...) mn_repeat_with(MN_ARGS2(mn_repeat_args, image, area, __VA_ARGS__))

void mn_stretch_with(mn_stretch_args args);
void mn_nine_slice_with(mn_nine_slice_args args);
void mn_repeat_with(mn_repeat_args args);

MN_END_DECLS
