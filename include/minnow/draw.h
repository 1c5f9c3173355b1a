// Drawing images, from `draw` or `ui`. Later calls cover earlier ones, unless `.layer` or `.order` says not.
//
//     mn_draw(IMAGE_FISH, g->fish, .angle = 0.2f, .flip_x = g->speed < 0, .order = g->fish.y);
#pragma once

#include "depth.h"
#include "record.h"

MN_BEGIN_DECLS

typedef enum mn_sampling {
    MN_SAMPLING_DEFAULT,   ///< Pixel art when MN_GAME has `.pixel_art`, and otherwise smooth.
    MN_SAMPLING_SMOOTH,    ///< Blends neighbouring pixels.
    MN_SAMPLING_PIXEL_ART, ///< Hard pixels that stay even, without shimmer, at any scale or angle.
    MN_SAMPLING_NEAREST,   ///< The nearest pixel, and no other colour.
} mn_sampling;

// clang-format off
typedef struct mn_draw_args {
    mn_image image;
    mn_vec2 position;                             ///< Where the pivot goes.
    float angle MN_DEFAULT(0);                    ///< Radians, clockwise, about the pivot.
    float scale MN_DEFAULT(1);
    mn_vec2 stretch MN_DEFAULT({1, 1});           ///< Multiplies the scale along each of the image's axes.
    bool flip_x MN_DEFAULT(false);                ///< Mirrors left and right, about the pivot.
    bool flip_y MN_DEFAULT(false);
    mn_vec2 pivot MN_DEFAULT({MN_UNSET, MN_UNSET}); ///< {0, 0} is the top left and {1, 1} the bottom right.
    mn_color tint MN_DEFAULT({255, 255, 255, 255}); ///< Multiplies the image's colours.
    float opacity MN_DEFAULT(1);                  ///< 0 to 1.
    bool additive MN_DEFAULT(false);              ///< Adds light to what is behind.
    int32_t layer MN_DEFAULT(0);                  ///< Higher layers cover lower ones.
    float order MN_DEFAULT(0);                    ///< Within a layer, higher covers lower: pass y to sort by y.
    mn_sampling sampling MN_DEFAULT(MN_SAMPLING_DEFAULT);
    mn_vec3 turn MN_DEFAULT({});                  ///< Turns it in perspective, about the pivot; see depth.h.
    float depth MN_DEFAULT(0);                    ///< Units into the screen.
} mn_draw_args;
#define mn_draw_args_defaults                                                                                \
    .scale = 1, .stretch = {1, 1}, .pivot = {MN_UNSET, MN_UNSET}, .tint = {255, 255, 255, 255}, .opacity = 1
// clang-format on

/// Fills the screen with a colour. A frame starts black.
void mn_clear(mn_color color);

/// Draws an image at a position: centred there, unless it has a pivot. The zero image draws nothing.
#define mn_draw(...) mn_draw_inline(MN_ARGS2(mn_draw_args, image, position, __VA_ARGS__))
void mn_draw_with(const mn_draw_args *args);

/// The width of one of the display's (or canvas's) pixels, in the units being drawn in: a hairline's width.
float mn_pixel_size(void);

/// Hides what is drawn outside `area`, until mn_end_clip. Clips nest.
void mn_begin_clip(mn_rect area);
void mn_end_clip(void);

/// The image with this name, such as "enemies/bat", whether it is in assets/ or made by the game.
mn_image mn_image_named(const char *name);
/// Whether there is such an image.
bool mn_image_exists(mn_image image);
/// An image's width and height in pixels, with its transparent margins. Allowed in `update`.
mn_vec2 mn_image_size(mn_image image);
/// Makes an image from a copy of `pixels` (top row first), replacing any of that name. Not for `update`.
mn_image mn_make_image(const char *name, int32_t width, int32_t height, const mn_color *pixels);
/// Frees an image that mn_make_image made. Not for `update`.
void mn_free_image(mn_image image);

// The arguments that a call leaves out are constants here, so what remains is a lookup and one store.
__attribute__((always_inline)) static inline void mn_draw_inline(mn_draw_args a) {
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
    uint32_t cached = a.image.id % MN_SPRITE_CACHE_SIZE;
    mn_record *record = mn_stream.next;
    bool plain = __builtin_isnan(a.pivot.x) && __builtin_isnan(a.pivot.y) &&
                 a.sampling == MN_SAMPLING_DEFAULT && a.turn.x == 0 && a.turn.y == 0 && a.turn.z == 0 &&
                 a.depth == 0;
    if (__builtin_expect(plain && record != mn_stream.end && mn_stream.sprites[cached].id == a.image.id, 1)) {
        record->position = a.position;
        record->scale.x = (a.flip_x ? -a.scale : a.scale) * a.stretch.x;
        record->scale.y = (a.flip_y ? -a.scale : a.scale) * a.stretch.y;
        record->angle = a.angle;
        record->color = mn_record_color(a.tint, a.opacity);
        record->what = mn_stream.sprites[cached].what | (uint32_t)a.additive * MN_RECORD_ADDITIVE;
        record->view = mn_stream.view;
        if (a.layer == 0 && a.order == 0) {
            mn_stream.next = record + 1;
        } else {
            mn_stream_add_sorted(a.layer, a.order);
        }
        return;
    }
#endif
    // Only this copy has its address taken, so the path above never builds the struct in memory.
    mn_draw_args copy = a;
    mn_draw_with(&copy);
}

MN_END_DECLS
