// Why something failed. A function that can fail returns bool and takes a `failure *why` last.
#pragma once

#include "minnow/core.h"

/// The message names the file, the place, the cause and the way out.
typedef struct {
    char message[1024];
} failure;

/// Sets the message and is false: `return fail(why, "%s: ...", path);`. It may quote the old message.
#define fail(why, ...) (failure_set(why, __VA_ARGS__), false)

void failure_set(failure *why, const char *format, ...) MN_PRINTF(2);
