// What the files of the SDL3 port share.
#pragma once

#include "platform/platform.h"

#include <SDL3/SDL.h>

/// Null while it is not open.
extern SDL_Window *mni_sdl_window;

typedef void mni_event_sink(const mni_event *event);

// Each of these sends on the events that its kind of device gives, and ignores the rest.
void mni_sdl_send_window_event(const SDL_Event *event, mni_event_sink *send);
void mni_sdl_send_typing_event(const SDL_Event *event, mni_event_sink *send);
void mni_sdl_send_gamepad_event(const SDL_Event *event, mni_event_sink *send);

/// Opens the accelerometer, where there is one.
void mni_sdl_open_tilt(void);
