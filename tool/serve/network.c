#include "tool/serve/network.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <qrencode.h>

// Home networks come first. Containers' bridges tend to be in 172.16/12, and a VPN is point to point.
static int32_t likelihood(const struct ifaddrs *interface, struct in_addr address) {
    uint32_t number = ntohl(address.s_addr);
    return interface->ifa_flags & IFF_POINTOPOINT ? 1
           : number >> 16 == (192 << 8 | 168)     ? 4
           : number >> 24 == 10                   ? 3
                                                  : 2;
}

const char *network_local_address(mni_arena *arena) {
    struct ifaddrs *interfaces = NULL;
    if (getifaddrs(&interfaces) != 0) {
        return NULL;
    }
    char best[INET_ADDRSTRLEN];
    int32_t best_likelihood = 0;
    for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET &&
            (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING) {
            struct in_addr address = ((const struct sockaddr_in *)each->ifa_addr)->sin_addr;
            if (likelihood(each, address) > best_likelihood) {
                best_likelihood = likelihood(each, address);
                inet_ntop(AF_INET, &address, best, sizeof best);
            }
        }
    }
    freeifaddrs(interfaces);
    return best_likelihood ? mni_format(arena, "%s", best) : NULL;
}

static bool is_light(const QRcode *code, int x, int y) {
    return x < 0 || y < 0 || x >= code->width || y >= code->width || !(code->data[y * code->width + x] & 1);
}

void network_qr_code(const char *text, bool colored, buffer *picture) {
    static const char *const blocks[2][2] = {{" ", "▄"}, {"▀", "█"}};
    const int margin = 4;
    QRcode *code = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    for (int y = -margin; code && y < code->width + margin; y += 2) {
        buffer_print(picture, "%s", colored ? "\x1B[97;40m" : "");
        for (int x = -margin; x < code->width + margin; x++) {
            buffer_print(picture, "%s", blocks[is_light(code, x, y)][is_light(code, x, y + 1)]);
        }
        buffer_print(picture, "%s\n", colored ? "\x1B[0m" : "");
    }
    QRcode_free(code);
}
