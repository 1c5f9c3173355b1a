// Text in UTF-8, in the default font or in any font from assets/.
//
//     mn_textf(mn_v2(8, 8), "Meals: %d", g->meals);
//     mn_text(mn_v2(320, 40), "Game over", .font = FONT_TITLE, .size = 48, .align = MN_ALIGN_CENTER);
//     mn_text(mn_v2(8, 32), mn_format("Best: %d", g->best), .color = mn_hex(0xFFD040), .outline = 1);
#pragma once

#include "depth.h"

MN_BEGIN_DECLS

/// Which part of each line lies at the position's x.
typedef enum mn_align {
    MN_ALIGN_LEFT,
    MN_ALIGN_CENTER,
    MN_ALIGN_RIGHT,
} mn_align;

/// Which part of the text lies at the position's y.
typedef enum mn_anchor {
    MN_ANCHOR_TOP,
    MN_ANCHOR_MIDDLE,
    MN_ANCHOR_BASELINE, ///< Of the first line.
    MN_ANCHOR_BOTTOM,
} mn_anchor;

typedef struct mn_text_args {
    mn_vec2 position;
    const char *text;                            ///< UTF-8. A line ends at \n or \r\n.
    mn_font font;                                ///< The default font when left out.
    mn_font fallback;                            ///< Tried first for characters that `font` lacks.
    float size MN_DEFAULT(MN_UNSET);             ///< The em, in units: 16, or a pixel font's own size.
    mn_color color MN_DEFAULT(MN_WHITE);         ///< Of the letters.
    mn_align align;                              ///< Left when left out.
    mn_anchor anchor;                            ///< Top when left out.
    float wrap MN_DEFAULT(MN_UNSET);             ///< The widest a line may be, in units.
    float line_spacing MN_DEFAULT(1);            ///< Times the font's line height.
    float letter_spacing;                        ///< Units added between characters.
    float outline;                               ///< Its width, in units.
    mn_color outline_color MN_DEFAULT(MN_BLACK); ///< Drawn under the letters.
    mn_vec2 shadow;                              ///< Its offset, in units.
    mn_color shadow_color MN_DEFAULT({0, 0, 0, 160});
    int32_t reveal MN_DEFAULT(INT32_MAX); ///< Draws only this many characters, laid out as the whole text.
    float angle;                          ///< Radians, about the position.
    float scale MN_DEFAULT(1);            ///< About the position. Lines break where they would at 1.
    float opacity MN_DEFAULT(1);          ///< 0 to 1.
    bool additive;                        ///< Adds light to what is behind.
    int32_t layer;                        ///< Higher layers cover lower ones.
    float order;                          ///< Within a layer, higher covers lower.
    mn_vec3 turn;                         ///< Turns it in perspective, about the position; see depth.h.
    float depth;                          ///< Units into the screen.
} mn_text_args;
#define mn_text_args_defaults                                                                                \
    .size = MN_UNSET, .color = {255, 255, 255, 255}, .wrap = MN_UNSET, .line_spacing = 1,                    \
    .outline_color = {0, 0, 0, 255}, .shadow_color = {0, 0, 0, 160}, .reveal = INT32_MAX, .scale = 1,        \
    .opacity = 1

/// Draws formatted text in white, in the default font, with its top left corner at `position`.
void mn_textf(mn_vec2 position, const char *format, ...) MN_PRINTF(2);
/// Draws text: `mn_text(position, text, ...)`, with any of mn_text_args by name.
#define mn_text(...) mn_text_with(mn_text_of(__VA_ARGS__))
/// Formats like printf. The result lasts until the game's function that asked for it returns.
const char *mn_format(const char *format, ...) MN_PRINTF(1);
/// One line of a text, from 0, or null past the last: a page of dialogue. It lasts as mn_format's result
/// does.
const char *mn_text_line(const char *text, int32_t index);

/// The width and height of a text, in units: `mn_measure_text(text, ...)`. Allowed in `update` too.
#define mn_measure_text(...) mn_measure_text_with(MN_ARGS1(mn_text_args, text, __VA_ARGS__))
/// What mn_text would draw, as a value to measure, hit-test and then pass to mn_text_with.
#define mn_text_of(...) MN_ARGS2(mn_text_args, position, text, __VA_ARGS__)

void mn_text_with(mn_text_args args);
mn_vec2 mn_measure_text_with(mn_text_args args);

/// The box that the text's lines fill, before it is turned, without outline or shadow.
mn_rect mn_text_bounds(mn_text_args args);
/// Whether a point lies in the text's box, however that is turned.
bool mn_text_contains(mn_text_args args, mn_vec2 point);
/// The caret before the byte at `offset`, before any turning: a line high, and zero wide.
mn_rect mn_text_caret(mn_text_args args, int32_t offset);
/// The byte offset of the caret that lies nearest to a point, however the text is turned.
int32_t mn_text_offset_at(mn_text_args args, mn_vec2 point);

/// The byte offset of the character after the one at `offset`, accents and all; at most the length.
int32_t mn_text_next(const char *text, int32_t offset);
/// The byte offset of the character before `offset`; at least 0.
int32_t mn_text_previous(const char *text, int32_t offset);
/// The number of characters, as `.reveal` counts them.
int32_t mn_text_length(const char *text);

MN_END_DECLS
