#!/usr/bin/env bash
# Checks the web port's scripts against the types in their comments, with the TypeScript that Emscripten has.
set -euo pipefail
root=$("$(dirname "$0")/emscripten.sh")
cd "$(dirname "$0")/../src/platform/web"
tsc=("$root/../../bin/node" "$root/node_modules/typescript/bin/tsc" --allowJs --checkJs --strict --noEmit
    --skipLibCheck --target es2022 page/build.d.ts)
"${tsc[@]}" --lib es2022,dom,dom.iterable ./*.js
"${tsc[@]}" --lib es2022,webworker page/sw.js
