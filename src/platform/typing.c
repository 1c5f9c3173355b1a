#include "platform/typing.h"

#include "base/utf8.h"

enum {
    MOST_BYTES = 1 << 16 // Of a paste. Fields hold one line.
};

void mni_send_typed(const char *text, void (*send)(const mni_event *event)) {
    for (int32_t offset = 0; text[offset] && offset < MOST_BYTES;) {
        send(&(mni_event){MNI_EVENT_EDIT,
                          .device = MNI_EDIT(MNI_EDIT_INSERT, mni_utf8_decode(text, &offset))});
    }
}
