// Gamepads. Each takes the lowest free slot when it is plugged in.
#include "platform/sdl/sdl.h"

static struct {
    SDL_JoystickID id;              // 0 for a free slot.
    bool triggers[2], shoulders[2]; // Left and right. Either holds that side's button.
} slots[MNI_MAX_GAMEPADS];

static const mn_button buttons[SDL_GAMEPAD_BUTTON_COUNT] = {
    [SDL_GAMEPAD_BUTTON_SOUTH] = MN_BUTTON_A,         [SDL_GAMEPAD_BUTTON_EAST] = MN_BUTTON_B,
    [SDL_GAMEPAD_BUTTON_WEST] = MN_BUTTON_X,          [SDL_GAMEPAD_BUTTON_NORTH] = MN_BUTTON_Y,
    [SDL_GAMEPAD_BUTTON_BACK] = MN_BUTTON_BACK,       [SDL_GAMEPAD_BUTTON_START] = MN_BUTTON_START,
    [SDL_GAMEPAD_BUTTON_LEFT_SHOULDER] = MN_BUTTON_L, [SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER] = MN_BUTTON_R,
    [SDL_GAMEPAD_BUTTON_DPAD_UP] = MN_BUTTON_UP,      [SDL_GAMEPAD_BUTTON_DPAD_DOWN] = MN_BUTTON_DOWN,
    [SDL_GAMEPAD_BUTTON_DPAD_LEFT] = MN_BUTTON_LEFT,  [SDL_GAMEPAD_BUTTON_DPAD_RIGHT] = MN_BUTTON_RIGHT,
};

// MNI_MAX_GAMEPADS when there is none.
static uint32_t slot_of(SDL_JoystickID id) {
    uint32_t slot = 0;
    while (slot < MNI_MAX_GAMEPADS && slots[slot].id != id) {
        slot++;
    }
    return slot;
}

static mn_vec2 stick(SDL_Gamepad *pad, SDL_GamepadAxis x, SDL_GamepadAxis y) {
    return mn_scale(mn_v2(SDL_GetGamepadAxis(pad, x), SDL_GetGamepadAxis(pad, y)),
                    1.0f / SDL_JOYSTICK_AXIS_MAX);
}

static void send_side(uint32_t slot, bool right, mni_event_sink *send) {
    send(&(mni_event){MNI_EVENT_GAMEPAD_BUTTON, right ? MN_BUTTON_R : MN_BUTTON_L,
                      slots[slot].triggers[right] || slots[slot].shoulders[right], .device = slot});
}

static void send_button(uint32_t slot, const SDL_GamepadButtonEvent *press, mni_event_sink *send) {
    mn_button button = press->button < SDL_GAMEPAD_BUTTON_COUNT ? buttons[press->button] : MN_BUTTON_NONE;
    if (button == MN_BUTTON_L || button == MN_BUTTON_R) {
        slots[slot].shoulders[button == MN_BUTTON_R] = press->down;
        send_side(slot, button == MN_BUTTON_R, send);
    } else if (button) {
        send(&(mni_event){MNI_EVENT_GAMEPAD_BUTTON, button, press->down, .device = slot});
    }
}

static void send_axis(uint32_t slot, const SDL_GamepadAxisEvent *axis, mni_event_sink *send) {
    SDL_Gamepad *pad = SDL_GetGamepadFromID(axis->which);
    if (axis->axis <= SDL_GAMEPAD_AXIS_LEFTY) {
        send(&(mni_event){MNI_EVENT_GAMEPAD_MOVE, .device = slot,
                          .position = stick(pad, SDL_GAMEPAD_AXIS_LEFTX, SDL_GAMEPAD_AXIS_LEFTY)});
    } else if (axis->axis <= SDL_GAMEPAD_AXIS_RIGHTY) {
        send(&(mni_event){MNI_EVENT_GAMEPAD_AIM, .device = slot,
                          .position = stick(pad, SDL_GAMEPAD_AXIS_RIGHTX, SDL_GAMEPAD_AXIS_RIGHTY)});
    } else {
        bool right = axis->axis == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER;
        bool *pulled = &slots[slot].triggers[right];
        // Two thresholds, so that a trigger held half way does not flutter.
        if (*pulled != (axis->value > (*pulled ? 8000 : 14000))) {
            *pulled = !*pulled;
            send_side(slot, right, send);
        }
    }
}

void mni_sdl_send_gamepad_event(const SDL_Event *event, mni_event_sink *send) {
    if (event->type < SDL_EVENT_GAMEPAD_AXIS_MOTION || event->type > SDL_EVENT_GAMEPAD_REMOVED) {
        return;
    }
    SDL_JoystickID id = event->gdevice.which; // It is at this place in each of these events.
    uint32_t slot = slot_of(id);
    if (slot == MNI_MAX_GAMEPADS) {
        slot = slot_of(0);
        if (event->type == SDL_EVENT_GAMEPAD_ADDED && slot < MNI_MAX_GAMEPADS && SDL_OpenGamepad(id)) {
            slots[slot].id = id;
            send(&(mni_event){MNI_EVENT_GAMEPAD, .down = true, .device = slot});
        }
    } else if (event->type == SDL_EVENT_GAMEPAD_REMOVED) {
        SDL_CloseGamepad(SDL_GetGamepadFromID(id));
        SDL_zero(slots[slot]);
        send(&(mni_event){MNI_EVENT_GAMEPAD, .down = false, .device = slot});
    } else if (event->type == SDL_EVENT_GAMEPAD_AXIS_MOTION) {
        send_axis(slot, &event->gaxis, send);
    } else if (event->type != SDL_EVENT_GAMEPAD_ADDED) {
        send_button(slot, &event->gbutton, send);
    }
}

// A phone lists its own motor as a haptic device.
static void vibrate(float strength, Uint32 milliseconds) {
    SDL_HapticID *motors =
        SDL_WasInit(SDL_INIT_HAPTIC) || SDL_InitSubSystem(SDL_INIT_HAPTIC) ? SDL_GetHaptics(NULL) : NULL;
    if (motors && motors[0]) {
        SDL_Haptic *motor = SDL_GetHapticFromID(motors[0]);
        motor = motor ? motor : SDL_OpenHaptic(motors[0]);
        if (motor && SDL_InitHapticRumble(motor)) {
            SDL_PlayHapticRumble(motor, strength, milliseconds);
        }
    }
    SDL_free(motors);
}

void mni_platform_rumble(uint32_t gamepad, float strength, float seconds) {
    Uint32 milliseconds = (Uint32)(seconds * 1000);
    if (gamepad < MNI_MAX_GAMEPADS) {
        Uint16 speed = (Uint16)(strength * UINT16_MAX);
        SDL_RumbleGamepad(SDL_GetGamepadFromID(slots[gamepad].id), speed, speed, milliseconds);
    } else if (mni_platform_display()
                   .is_touch_screen) { // On a PC it would be another player's pad, or a wheel.
        vibrate(strength, milliseconds);
    }
}
