// A page has no UDP. sockets/none/ takes these too.
#include "platform/net.h"

mni_transport *mni_platform_direct_open(mni_direct_options *options) {
    (void)options;
    return NULL;
}

void mni_platform_beacon_send(mni_bytes packet) {
    (void)packet;
}

size_t mni_platform_beacon_receive(uint8_t *packet, size_t room, uint32_t *sender) {
    (void)packet, (void)room, (void)sender;
    return 0;
}

void mni_platform_beacon_close(void) {
}
