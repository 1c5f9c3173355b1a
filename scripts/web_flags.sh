#!/usr/bin/env bash
# Prints the flags, one a line, with which any clang can read the web port's sources.
set -euo pipefail
root=$("$(dirname "$0")/emscripten.sh")
printf '%s\n' --target=wasm32-unknown-emscripten "--sysroot=$root/cache/sysroot" \
    "-isystem$root/cache/sysroot/include/compat" -msimd128 -mbulk-memory -std=gnu17
