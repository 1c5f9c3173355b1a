// How C and JavaScript meet in the web port. NAME.js defines `imports.NAME`, and joins the page only when
// the game's wasm imports something from NAME.
#pragma once

#include "platform/platform.h"

/// Declares a function that MODULE.js defines: `MNI_WEB_IMPORT(page, now) double page_now(void);`.
#define MNI_WEB_IMPORT(module, name) __attribute__((import_module(#module), import_name(#name)))
/// Makes a function callable from JavaScript as `wasm.NAME`. It must not be static.
#define MNI_WEB_EXPORT(name) __attribute__((export_name(#name)))

/// Hands an event to the running loop.
void mni_web_send(const mni_event *event);

/// Starts listening to the keyboard, the mouse and fingers.
void mni_web_open_input(void);
/// Sends what has changed on each gamepad; browsers have no events for that.
void mni_web_poll_gamepads(void);
