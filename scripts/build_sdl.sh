#!/usr/bin/env bash
# build_sdl.sh native|windows PREFIX
# Builds SDL3 from Debian's source package: shared for this machine, or static for Windows. PREFIX appears
# whole or not at all. Set MINNOW_SDL_SOURCE to an unpacked SDL3 release to build that instead.
set -euo pipefail
target=$1
prefix=$2
mkdir -p "$(dirname "$prefix")"
work=$(mktemp -d "$prefix.XXXXXX")
trap 'rm -rf "$work"' EXIT

echo "Building SDL3 for $target, once. This takes a minute or two." >&2
if [[ -z ${MINNOW_SDL_SOURCE:-} ]] && ! bash "$(dirname "$0")/fetch_source.sh" libsdl3 "$work/source"; then
    echo "Debian's source of SDL3 cannot be had: unpack a release, and set MINNOW_SDL_SOURCE to its folder." >&2
    exit 1
fi
options=(-DSDL_SHARED=ON -DSDL_STATIC=OFF)
if [[ $target == windows ]]; then
    options=(-DSDL_SHARED=OFF -DSDL_STATIC=ON -DSDL_RENDER=OFF -DSDL_GPU=OFF -DSDL_CAMERA=OFF -DSDL_VULKAN=OFF
        -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_C_FLAGS_RELEASE="-Os -DNDEBUG")
fi
source=${MINNOW_SDL_SOURCE:-$work/source}
if ! {
    cmake -S "$source" -B "$work/build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_LIBDIR=lib \
        -DSDL_TEST_LIBRARY=OFF -DSDL_RELOCATABLE=ON "${options[@]}" &&
        cmake --build "$work/build" && cmake --install "$work/build" --prefix "$work/installed"
} >"$work/log" 2>&1; then
    tail -n 30 "$work/log" >&2
    exit 1
fi
mv -T "$work/installed" "$prefix" || [[ -d $prefix ]]
