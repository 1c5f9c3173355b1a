#include "net/peer.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEAD_SIZE = 1 + sizeof(uint32_t), // Of a piece, and all of a receipt: the kind and the stamp.
};

void mni_peer_send(const mni_peer *peer, mni_bytes packet, bool reliable) {
    if (peer->transport) {
        peer->transport->send(peer->transport, peer->link, packet, reliable);
    }
}

void mni_peer_say_goodbye(const mni_peer *peer, mni_ending reason) {
    mni_peer_send(peer, (mni_bytes){(const uint8_t[]){MNI_PACKET_GOODBYE, (uint8_t)reason}, 2}, true);
}

void mni_peer_link(mni_peer *peer, mni_transport *transport, uint32_t link) {
    peer->transport = transport;
    peer->link = link;
    peer->outbox.count = peer->inbox.count = peer->outbox_sent = peer->pieces_in_flight = 0;
}

void mni_peer_free(mni_peer *peer) {
    free(peer->outbox.items);
    free(peer->inbox.items);
    free(peer->evidence.items);
    *peer = (mni_peer){0};
}

static void send_pieces(mni_peer *peer) {
    uint8_t packet[MNI_LARGEST_PACKET] = {MNI_PACKET_PIECE};
    while (peer->outbox_sent < peer->outbox.count && peer->pieces_in_flight < MNI_MOST_PIECES_IN_FLIGHT) {
        size_t size = peer->outbox.count - peer->outbox_sent;
        size = size < sizeof packet - HEAD_SIZE ? size : sizeof packet - HEAD_SIZE;
        mni_platform_secret(packet + 1, sizeof *peer->stamps);
        memcpy(&peer->stamps[peer->pieces_in_flight++], packet + 1, sizeof *peer->stamps);
        memcpy(packet + HEAD_SIZE, peer->outbox.items + peer->outbox_sent, size);
        mni_peer_send(peer, (mni_bytes){packet, HEAD_SIZE + size}, true);
        peer->outbox_sent += size;
    }
    if (!peer->pieces_in_flight) {
        peer->outbox.count = peer->outbox_sent = 0;
    }
}

void mni_peer_post(mni_peer *peer, mni_writer *parcel) {
    mni_write_number(&peer->outbox, (uint32_t)parcel->count);
    mni_write_bytes(&peer->outbox, parcel->items, parcel->count);
    free(parcel->items);
    *parcel = (mni_writer){0};
    send_pieces(peer);
}

bool mni_peer_take_receipt(mni_peer *peer, mni_reader *from) {
    uint32_t stamp = 0;
    mni_read_bytes(from, &stamp, sizeof stamp);
    if (from->failed || !peer->pieces_in_flight || stamp != peer->stamps[0]) {
        return false;
    }
    memmove(peer->stamps, peer->stamps + 1, --peer->pieces_in_flight * sizeof stamp);
    send_pieces(peer);
    return true;
}

void mni_peer_take_piece(mni_peer *peer, mni_reader *from) {
    uint8_t receipt[HEAD_SIZE] = {MNI_PACKET_RECEIPT};
    mni_read_bytes(from, receipt + 1, sizeof *peer->stamps);
    if (!from->failed) {
        mni_write_bytes(&peer->inbox, from->rest.data, from->rest.size);
        mni_peer_send(peer, (mni_bytes){receipt, sizeof receipt}, true);
    }
}

bool mni_peer_next_parcel(mni_peer *peer, size_t limit, mni_writer *parcel) {
    mni_writer *inbox = &peer->inbox;
    mni_reader from = {{inbox->items, inbox->count}};
    size_t size = mni_read_number(&from);
    if (size > limit || (from.failed && inbox->count > sizeof(uint32_t))) {
        inbox->count = 0;
    }
    if (!inbox->count || from.failed || size > from.rest.size) {
        return false;
    }
    parcel->count = 0;
    mni_write_bytes(parcel, from.rest.data, size);
    inbox->count = from.rest.size - size;
    memmove(inbox->items, from.rest.data + size, inbox->count);
    return true;
}
