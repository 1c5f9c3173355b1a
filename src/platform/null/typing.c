#include "platform/typing.h"

#include "platform/null/null.h"

#include <stdio.h>

void mni_platform_type(const mni_typing *field) {
    mni_null.typing = field != NULL;
}

void mni_platform_set_clipboard(const char *text) {
    snprintf(mni_null.clipboard, sizeof mni_null.clipboard, "%s", text);
}
