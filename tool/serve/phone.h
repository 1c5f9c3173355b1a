// `minnow run --phone`: builds for the web, serves the build, and builds again on each save.
#pragma once

#include "tool/ship/ship.h"

typedef struct {
    const char *folder;
    const char *script; // As for a shipped test build, or null.
    const char *listen; // One IPv4 address of this machine, or null for all of them.
    int32_t port;       // Zero is any free one; below zero is the usual one or the next that is free.
} phone_options;

/// Runs until it is interrupted. It fails only when it cannot start.
bool phone_serve(const phone_options *options, failure *why);
