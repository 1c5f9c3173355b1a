// Taps, long presses, drags, swipes and pinches, by finger or mouse. Plain data, for the state or for `ui`.
//
//     mn_gesture_step(&g->gesture, in); // On every tick.
//     if (g->gesture.tapped) { select(g, g->gesture.position); }
#pragma once

#include "grid.h"
#include "input.h"

#define MN_LONG_PRESS_SECONDS 0.35f ///< How long a finger rests to make a long press.

MN_BEGIN_DECLS

/// A zeroed one is ready. Distances are in game units.
typedef struct mn_gesture {
    mn_vec2 position;  ///< Of the finger, or midway between two.
    mn_vec2 start;     ///< Where the first one went down.
    mn_vec2 motion;    ///< How far a drag or a pinch moved in this tick.
    mn_vec2 velocity;  ///< Of a drag, in units a second.
    float zoom;        ///< How far a pinch spread in this tick, in doublings: see mn_exp2.
    float twist;       ///< How far it turned in this tick, in radians.
    float seconds;     ///< Since the first finger went down.
    mn_button swipe;   ///< In the tick in which a flick ends: MN_BUTTON_UP, DOWN, LEFT or RIGHT.
    bool tapped;       ///< In the tick in which a finger lifts soon, where it went down.
    bool long_pressed; ///< In the tick in which a finger has rested long enough. No tap follows.
    bool dragging;     ///< From when one finger strays until it lifts.
    bool dropped;      ///< In the tick in which a drag ends.
    bool pinching;     ///< While two or more fingers are down.
    bool spent;        ///< This touch has been a pinch, so it will be nothing else.
    mn_vec2 span;      ///< From one finger of a pinch to the other.
} mn_gesture;

/// Brings a gesture up to date: by a tick in `update`, and by a frame in `ui`.
void mn_gesture_step(mn_gesture *gesture, const mn_input *in);
/// The step on a grid that the player has just asked for, by key, d-pad, stick or swipe: one of the four
/// ways, or (0, 0). Track the gesture first.
mn_cell mn_pressed_step(const mn_input *in, const mn_gesture *gesture);

MN_END_DECLS
