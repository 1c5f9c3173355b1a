// A page that follows the developer's saves. live.js is the other half.
#include "platform/shipped.h"
#include "platform/web/web.h"

MNI_WEB_IMPORT(live, size) size_t live_size(void);
MNI_WEB_IMPORT(live, start) void live_start(uint8_t *kept);
MNI_WEB_IMPORT(live, keep) void live_keep(const uint8_t *bytes, size_t size);

static void (*write_game)(mni_writer *to);

MNI_WEB_EXPORT(handOver) void mni_web_hand_over(void);
void mni_web_hand_over(void) {
    static mni_writer game; // The page is about to go.
    write_game(&game);
    live_keep(game.items, game.count);
}

mni_bytes mni_platform_follow_saves(void (*write)(mni_writer *to)) {
    write_game = write;
    size_t size = live_size();
    uint8_t *kept = mni_allocate(size, 1);
    live_start(kept);
    return (mni_bytes){kept, size};
}
