// Telling a phone where the PC is.
#pragma once

#include "base/arena.h"
#include "tool/base/buffer.h"

/// This machine's IPv4 address that a phone is likeliest to reach, or null when it is on no network.
const char *network_local_address(mni_arena *arena);

/// Appends a QR code of `text` in half-block characters, for a dark terminal. With `colored`, it also
/// sets the colours, and so suits any.
void network_qr_code(const char *text, bool colored, buffer *picture);
