// Typed text, input methods and the clipboard.
#include "platform/typing.h"

#include "platform/sdl/sdl.h"

void mni_platform_type(const mni_typing *field) {
    if (mni_sdl_window && field) {
        float k = 1 / SDL_GetWindowPixelDensity(mni_sdl_window);
        mn_rect area = field->area;
        SDL_Rect wanted = {(int)(area.x * k), (int)(area.y * k), (int)(area.width * k),
                           (int)(area.height * k)};
        SDL_Rect now = {0};
        SDL_GetTextInputArea(mni_sdl_window, &now, NULL);
        if (!SDL_RectsEqual(&now, &wanted)) {
            SDL_SetTextInputArea(mni_sdl_window, &wanted, 0);
        }
        if (!SDL_TextInputActive(mni_sdl_window)) {
            SDL_StartTextInput(mni_sdl_window);
        }
    } else if (mni_sdl_window) {
        SDL_StopTextInput(mni_sdl_window);
    }
}

void mni_platform_set_clipboard(const char *text) {
    SDL_SetClipboardText(text);
}

static void send_edit(mni_event_sink *send, mni_edit_kind kind, uint32_t n) {
    send(&(mni_event){MNI_EVENT_EDIT, .device = MNI_EDIT(kind, n)});
}

// These go by the letter on the key, where other keys go by their place.
static void send_shortcut(SDL_Keycode key, mni_event_sink *send) {
    if (key == SDLK_A) {
        send_edit(send, MNI_EDIT_ANCHOR, 0);
        send_edit(send, MNI_EDIT_CARET, MNI_EDIT_LARGEST);
    } else if (key == SDLK_C || key == SDLK_X) {
        send_edit(send, MNI_EDIT_COPY, key == SDLK_X);
    } else if (key == SDLK_V) {
        char *pasted = SDL_GetClipboardText();
        mni_send_typed(pasted, send);
        SDL_free(pasted);
    }
}

void mni_sdl_send_typing_event(const SDL_Event *event, mni_event_sink *send) {
    if (event->type == SDL_EVENT_TEXT_INPUT) {
        send_edit(send, MNI_EDIT_COMPOSE, 0);
        mni_send_typed(event->text.text, send);
        send_edit(send, MNI_EDIT_COMMIT, 0);
    } else if (event->type == SDL_EVENT_TEXT_EDITING) {
        // Input methods send an empty draft when idle too, which must not erase the selection.
        send_edit(send, MNI_EDIT_COMPOSE, *event->edit.text == '\0');
        mni_send_typed(event->edit.text, send);
    } else if (event->type == SDL_EVENT_KEY_DOWN && event->key.mod & (SDL_KMOD_CTRL | SDL_KMOD_GUI) &&
               !(event->key.mod & SDL_KMOD_ALT) && mni_sdl_window && SDL_TextInputActive(mni_sdl_window)) {
        send_shortcut(event->key.key, send);
    }
}
