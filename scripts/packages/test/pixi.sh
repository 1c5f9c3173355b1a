#!/usr/bin/env bash
# PixiJS, which a test loads the output of `minnow pack` into.
set -euo pipefail
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/minnow/pixi
if [[ ! -e $prefix/node_modules/pixi.js/dist/pixi.min.js ]]; then
    command -v npm >/dev/null || bash ../install.sh npm
    npm install --silent --ignore-scripts --prefix "$prefix" pixi.js@8.23.0
fi
