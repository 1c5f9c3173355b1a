// The tool's own screens over a running game. One is open at a time. They draw in points across the whole
// window, after the game, and stay out of its screenshots, GIFs, timings and recordings.
#pragma once

#include "ui/overlay.h"

typedef struct overlay overlay;

struct overlay {
    mn_button key; // Opens and closes it.
    bool pauses;   // While it is open, the game stands still and gets no input.
    /// Optional. Sees each press and repeat of a key, even while closed. True keeps it from the game.
    bool (*take_key)(mn_button key, bool is_repeat);
    /// Runs on each frame while it is open, and may use minnow/ui.h. `in->screen` is the window.
    void (*draw)(const mn_input *in);
    mni_overlay widgets;
    overlay *next;
};

/// Offers an overlay until the world closes. It must last that long.
void overlay_add(overlay *added);
bool overlay_is_open(const overlay *which);
/// Whether the open one pauses the game.
bool overlay_pauses(void);

/// Shows a line for a moment, even with no overlay open.
void overlay_say(const char *format, ...) MN_PRINTF(1);

/// For mni_app_host.
bool overlay_take_event(const mni_event *event);
/// Draws over the game's frame in the window.
bool overlay_render(void);
