#!/usr/bin/env bash
# Fetched here, so that the time it takes counts against no test.
# Without micromamba the browser's tests are skipped, except in CI.
../emscripten.sh >/dev/null || [[ -z ${CI:-} ]]
