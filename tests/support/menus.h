// A game that shows a test's menu on a 360 by 640 screen, where a unit is a point.
#pragma once

#include "test.h"

#include "platform/platform.h"
#include "platform/typing.h"

/// What reached `update`.
typedef struct {
    int32_t touches, presses, ticks_played;
    mn_vec2 move;
} game;

extern game final;

/// For the menu to fill. Each run starts it afresh.
extern struct seen {
    int32_t clicks[4], chosen, first, rows, backs, ui_touches;
    mn_rect areas[8];
    mn_ui_panel_args panel;
    float value;
    bool flag, flags[8];
    char text[16];
} seen;

extern const mni_display plain_display;

void play_menu(void (*shown)(void), const char *script);
/// The same at `rate` frames a second, with the script's positions in the display's pixels.
void play_menu_live(void (*shown)(void), mni_display display, double rate, const char *script,
                    void (*each_frame)(const mni_loop *loop, uint32_t frame));
void send_edit(const mni_loop *loop, mni_edit_kind kind, uint32_t n);

/// A button that fills `seen.clicks[i]` and `seen.areas[i]`.
void button(int32_t i, const char *label);
void assert_clicks(int32_t a, int32_t b, int32_t c, int32_t d);
void assert_inside(mn_rect inner, mn_rect outer);
