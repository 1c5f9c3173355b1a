// The boundary for text: the on-screen keyboard, input methods and the clipboard.
#pragma once

#include "platform/event.h"

/// What an MNI_EVENT_EDIT does to the text field that has the keyboard. Its `device` is MNI_EDIT(kind, n).
typedef enum {
    MNI_EDIT_INSERT,  // The character n, in place of the selection.
    MNI_EDIT_MOVE,    // The caret, by the MNI_EDIT_ flags in n.
    MNI_EDIT_ERASE,   // The selection, or else as far as such a move would go.
    MNI_EDIT_ANCHOR,  // Puts the fixed end of the selection at byte n, or at the text's end.
    MNI_EDIT_CARET,   // The same for the other end.
    MNI_EDIT_COMPOSE, // Drops an input method's draft. Unless n is 1, what follows is a new one.
    MNI_EDIT_COMMIT,  // The draft is now plain text.
    MNI_EDIT_COPY,    // The selection goes to the clipboard, and is erased if n is 1.
} mni_edit_kind;

enum {
    MNI_EDIT_BACK = 1,
    MNI_EDIT_WORD = 2,
    MNI_EDIT_LINE = 4,
    MNI_EDIT_EXTEND = 8,
    MNI_EDIT_LARGEST = 0xFFFFFF, // Of n.
};

#define MNI_EDIT(kind, n) ((uint32_t)(kind) << 24 | (uint32_t)(n))

/// The text field that has the keyboard.
typedef struct {
    mn_rect area; // In the display's pixels.
    const char *text;
    int32_t anchor, caret; // Bytes.
} mni_typing;

/// Starts or carries on sending MNI_EVENT_EDIT; null stops. Browsers raise a phone's keyboard only while they
/// are delivering a touch.
void mni_platform_type(const mni_typing *field);
void mni_platform_set_clipboard(const char *text);

/// Sends an MNI_EDIT_INSERT for each character of a text.
void mni_send_typed(const char *text, void (*send)(const mni_event *event));
