// A replay that the page offers as a download. record.js is the other half.
#include "platform/shipped.h"
#include "platform/web/web.h"

MNI_WEB_IMPORT(record, add) void record_add(const uint8_t *bytes, size_t size);

void mni_platform_record(mni_bytes piece) {
    record_add(piece.data, piece.size);
}
