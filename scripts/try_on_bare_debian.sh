#!/usr/bin/env bash
# Proves the README's set-up in a fresh Debian 12 root that holds nothing but git, then the .deb that it
# builds in a second one, as a user who is not root. It needs root, debootstrap and the network.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$')

# inside ROOT SCRIPT. The mounts end with the script.
inside() {
    # shellcheck disable=SC2016
    unshare --mount bash -ec 'mount --rbind /dev "$1/dev"; mount -t proc proc "$1/proc"
        exec chroot "$1" env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive bash -exc "$2"' - "$work/$1" "$2"
}

debootstrap --variant=minbase --include=git bookworm "$work/builder" "$mirror" >/dev/null
cp /etc/hosts "$work/builder/etc/"
cp -a "$work/builder" "$work/player"
git clone -q --bare --no-local "$checkout" "$work/builder/minnow.git"

inside builder 'git clone /minnow.git minnow && cd minnow && ./dev demo && test -s build/demo.png && ./dev package'
cp "$work"/builder/minnow/build/package/*.deb "$work/player/minnow.deb"
inside player 'apt-get -qq update && apt-get -qq install -y --no-install-recommends /minnow.deb >/dev/null
    useradd -m maker
    su - maker -c "minnow doctor && minnow new game && minnow test game && minnow ship linux game -o game.zip"'
echo "Both work."
