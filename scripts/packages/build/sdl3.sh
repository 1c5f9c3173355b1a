#!/usr/bin/env bash
# SDL3 from the system, else from conda-forge. Failing both, CMake fetches its source.
set -euo pipefail
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/minnow/sdl3
if pkg-config --exists sdl3 || [[ -e $prefix/lib/libSDL3.so ]]; then
    exit
fi
if apt-cache show libsdl3-dev >/dev/null 2>&1; then
    bash ../install.sh sdl3
elif command -v micromamba >/dev/null; then
    # Without its dependencies, SDL loads the system's own graphics and sound libraries.
    micromamba create -y -q -p "$prefix" -c conda-forge --no-deps sdl3 libiconv
fi
