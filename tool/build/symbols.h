// What a game's objects define and call.
#pragma once

#include "tool/build/binary.h"
#include "tool/build/compile.h"

/// Whether the file defines the symbol or, without `defined`, uses it.
bool symbols_have(const binary *file, const char *wanted, bool defined);

/// Finds the one object that holds MN_GAME. `sources` are what the objects came from.
bool symbols_find_game(path_list sources, path_list objects, const char **object, failure *why);

/// Checks that whatever the linked library leaves undefined is a part of Minnow's runtime.
bool symbols_check_library(const char *library, path_list sources, path_list objects, failure *why);
