#!/usr/bin/env bash
# Installs what is missing from the named groups in scripts/packages/. A group is a folder: its .txt files
# list Debian packages, and its .sh files run afterwards for whatever Debian lacks.
set -euo pipefail
shopt -s nullglob
cd "$(dirname "$0")/packages"

lists=()
steps=()
for group in "$@"; do
    lists+=("$group"/*.txt)
    steps+=("$group"/*.sh)
done
mapfile -t wanted < <(grep -hv '^#' /dev/null "${lists[@]}" | sort -u)

if command -v dpkg-query >/dev/null; then
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p' | sort -u)
    mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}") <(echo "$installed") | grep .)
    if ((${#missing[@]})); then
        echo "Installing ${missing[*]}" >&2
        apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
        ((EUID == 0)) || apt=(sudo "${apt[@]}")
        "${apt[@]}" update >&2
        "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
    fi
else
    echo "This system has no apt. If the build fails, install its equals of: ${wanted[*]}" >&2
fi

for step in "${steps[@]}"; do
    bash "$step" >&2
done
