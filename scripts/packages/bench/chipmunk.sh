#!/usr/bin/env bash
# Debian's Chipmunk library has its assertions on, so the benchmark builds a release from the source.
set -euo pipefail
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/minnow/chipmunk
[[ -e $prefix/src/cpSpace.c ]] || bash ../fetch_source.sh chipmunk "$prefix"
