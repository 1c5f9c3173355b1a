// Emscripten's small allocator, which comes as source only. The usual one makes a download 3 KB larger.
#include <../../../system/lib/emmalloc.c> // NOLINT(bugprone-suspicious-include)
