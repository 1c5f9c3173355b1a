// Forwards messages between the players in each room. It keeps no game state. docs/relay.md has its limits.
#pragma once

#include <libwebsockets.h>
#include <stdbool.h>

enum {
    RELAY_USUAL_ROOMS = 1000,
    RELAY_USUAL_IDLE_SECONDS = 30,
    RELAY_ROOM_SIZE = 8, // The host, and its guests with those that have gone without a word.
};

typedef struct {
    int32_t most_rooms, idle_seconds;
    bool behind_proxy; // Takes a client's address from X-Real-IP.
} relay_options;

typedef struct relay relay;

relay *relay_open(const relay_options *options);
/// Destroy the libwebsockets context first.
void relay_close(relay *ended);

/// The row that serves it, for a vhost's table of protocols.
struct lws_protocols relay_protocol(relay *open);
