// Typed text. typing.js is the other half.
#include "platform/typing.h"

#include "platform/web/web.h"

MNI_WEB_IMPORT(typing, show)
void typing_show(float x, float y, float width, float height, const char *text, int32_t anchor,
                 int32_t caret);
MNI_WEB_IMPORT(typing, hide) void typing_hide(void);

MNI_WEB_EXPORT(edit) void mni_web_edit(mni_edit_kind kind, uint32_t n) {
    mni_web_send(&(mni_event){MNI_EVENT_EDIT, .device = MNI_EDIT(kind, n)});
}

void mni_platform_type(const mni_typing *field) {
    if (field) {
        mn_rect area = field->area;
        typing_show(area.x, area.y, area.width, area.height, field->text, field->anchor, field->caret);
    } else {
        typing_hide();
    }
}

void mni_platform_set_clipboard(const char *text) {
    (void)text; // The page's own field copies and pastes, so no MNI_EDIT_COPY is ever sent.
}
