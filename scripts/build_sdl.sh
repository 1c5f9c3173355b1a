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

# apt checks the signatures, and keeps its lists here, so this needs no root and changes nothing else.
fetch_source() {
    local mirror keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 2>/dev/null | grep -m1 '/debian/$' || true)
    if [[ -z $mirror || ! -f $keyring ]]; then
        echo "This is not Debian: unpack a release of SDL3's source, and set MINNOW_SDL_SOURCE to its folder." >&2
        exit 1
    fi
    mkdir -p "$work/lists/partial" "$work/source"
    echo "deb-src [signed-by=$keyring] $mirror trixie main" >"$work/sources.list"
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    (cd "$work" && "${apt[@]}" source --download-only libsdl3)
    tar -xf "$work"/libsdl3_*.orig.tar.?z -C "$work/source" --strip-components=1
}

echo "Building SDL3 for $target, once. This takes a minute or two." >&2
[[ -n ${MINNOW_SDL_SOURCE:-} ]] || fetch_source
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
