// What the Linux and Windows targets share.
#pragma once

#include "tool/ship/toolchain.h"

/// Builds the runtime on the SDL port and the game, and links them with `libraries`, up to a null one. Adds
/// the program, named for the game's folder with `extension`, and its pack. `sockets` lists, likewise, the
/// sources that a game that plays online needs on this system.
bool desktop_add_program(const toolchain *tools, shipment *game, const char *const *sockets,
                         const char *const *libraries, const char *extension, bundle *files, failure *why);
