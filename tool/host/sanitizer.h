// Getting ASan into the process, for a game that was compiled with it.
#pragma once

#include "tool/base/failure.h"

/// ASan must be the first library loaded, so this starts the program again with it, given the words that
/// follow its name. It returns only when ASan is there already, or on failure.
bool sanitizer_load(const char *const *words, size_t count, failure *why);
