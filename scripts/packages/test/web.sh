#!/usr/bin/env bash
# Fetched here, so that the time it takes counts against no test.
../emscripten.sh >/dev/null
