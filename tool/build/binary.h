// The symbols and debug information of an object file or a shared object.
#pragma once

#include "tool/base/failure.h"

#include <elfutils/libdwfl.h>

typedef struct {
    Dwfl *session;
    Dwfl_Module *module;
} binary;

/// A shared object's addresses are reported as if it were loaded at `base`. The file may then be removed.
bool binary_open(binary *file, const char *path, uintptr_t base, failure *why);
/// Harmless on a zeroed one.
void binary_close(binary *file);
