// The development server's self-signed certificate. It is kept, so that a phone asks about it only once.
#pragma once

#include "base/arena.h"
#include "tool/base/failure.h"

/// Gives the path of a PEM file with the key and a certificate for this IPv4 address, readable only by
/// the user. It is made on first use, and again when it is about to expire.
bool certificate_find(mni_arena *arena, const char *address, const char **path, failure *why);
