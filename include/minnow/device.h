// The screen, the cursor, rumble and quitting. All of these may be called from `update`, `draw` or `ui`.
#pragma once

#include "maths.h"

MN_BEGIN_DECLS

typedef enum mn_cursor {
    MN_CURSOR_VISIBLE,
    MN_CURSOR_HIDDEN,
    MN_CURSOR_CAPTURED, ///< Hidden and kept in the window: read `in->mouse_motion`.
} mn_cursor;

/// What the player sees, in game units. In `update` this is player 0's recorded `in->screen`.
mn_rect mn_screen(void);
/// The part of the screen that is clear of notches and rounded corners.
mn_rect mn_safe_area(void);
/// Changes the game's logical size from the next frame on. A desktop window takes the new shape.
void mn_set_size(int32_t width, int32_t height);
/// Enters or leaves full screen. Alt+Enter and F11 do so with no code.
void mn_set_fullscreen(bool fullscreen);
/// Shows, hides or captures the mouse cursor.
void mn_set_cursor(mn_cursor cursor);
/// Allows or hides the stick and buttons that a touch screen shows for the input that the game reads.
void mn_set_touch_controls(bool shown);
/// Shakes a player's gamepad or phone, with a strength from 0 to 1.
void mn_rumble(int32_t player, float strength, float seconds);
/// Ends the game after this tick.
void mn_quit(void);

MN_END_DECLS
