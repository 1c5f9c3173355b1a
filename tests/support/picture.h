// Draws frames with real GL, off screen, and reads their pixels.
#pragma once

#include "test.h"

/// Starts a game with nothing in it, at a logical size, on a display that many times as large.
void open_screen(int32_t width, int32_t height, float scale);
/// Starts a frame, in the phase of `draw`.
void begin_frame(void);
/// Ends the frame with no GL.
void end_frame(void);
/// Ends the frame and renders it, for pixel_at.
void take_picture(void);
/// Destroys the context, and tells the renderer, as a browser or phone would.
void lose_context(void);

mn_color pixel_at(int32_t x, int32_t y);
/// The whole picture, to keep and give to free().
mn_color *copy_picture(void);
/// The largest difference in any channel between the picture and a kept one, which this frees.
int32_t difference_from(mn_color *kept);
/// An image of one colour.
mn_image solid_image(const char *name, int32_t width, int32_t height, mn_color color);

#define assert_pixel(x, y, color, tolerance) check_pixel(x, y, color, tolerance, __FILE__, __LINE__)
void check_pixel(int32_t x, int32_t y, mn_color expected, int32_t tolerance, const char *file, int line);
