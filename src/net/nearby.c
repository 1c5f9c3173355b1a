#include "net/nearby.h"

#include <string.h>

enum {
    MEMORY = 6 * MNI_BEACON_INTERVAL,
    MOST_BEACONS_A_FRAME = 256,
};

typedef struct {
    char magic[4];
    uint32_t game;
    char code[MN_MATCH_CODE_LENGTH];
    uint16_t port;
    uint8_t players, reserved;
} beacon;

static const beacon blank = {{'M', 'N', 'B', '1'}};

void mni_nearby_announce(uint32_t game, const mni_nearby_host *host) {
    beacon said = blank;
    said.game = game;
    memcpy(said.code, host->code.text, sizeof said.code);
    said.port = host->address.port;
    said.players = host->players;
    mni_platform_beacon_send((mni_bytes){(const uint8_t *)&said, sizeof said});
}

void mni_nearby_take_beacon(mni_nearby *nearby, uint32_t game, mni_bytes packet, uint32_t sender,
                            uint64_t now) {
    beacon heard;
    char typed[MN_MATCH_CODE_LENGTH + 1] = "";
    if (packet.size != sizeof heard) {
        return;
    }
    memcpy(&heard, packet.data, sizeof heard);
    memcpy(typed, heard.code, sizeof heard.code);
    mni_nearby_host host = {.players = heard.players, .address = {sender, heard.port}, .heard_at = now};
    if (memcmp(heard.magic, blank.magic, sizeof heard.magic) != 0 || heard.game != game ||
        heard.players > MN_MAX_PLAYERS || !mni_read_room_code(typed, &host.code)) {
        return;
    }
    int32_t place = 0;
    while (place < nearby->count && strcmp(nearby->hosts[place].code.text, host.code.text) != 0) {
        place++;
    }
    if (place < MNI_MOST_NEARBY) {
        nearby->hosts[place] = host;
        nearby->count += place == nearby->count;
    }
}

void mni_nearby_listen(mni_nearby *nearby, uint32_t game, uint64_t now) {
    int32_t kept = 0;
    for (int32_t i = 0; i < nearby->count; i++) {
        nearby->hosts[kept] = nearby->hosts[i];
        kept += now - nearby->hosts[i].heard_at <= MEMORY;
    }
    nearby->count = kept;
    uint8_t packet[64];
    uint32_t sender = 0;
    size_t size = 0;
    for (int32_t i = 0;
         i < MOST_BEACONS_A_FRAME && (size = mni_platform_beacon_receive(packet, sizeof packet, &sender));
         i++) {
        mni_nearby_take_beacon(nearby, game, (mni_bytes){packet, size}, sender, now);
    }
}
