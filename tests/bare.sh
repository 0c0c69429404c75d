#!/bin/sh
# Follows the README's first commands, and the Dockerfile's steps, in bare Debian trees. Run it as root, with
# debootstrap and micromamba.
# usage: tests/bare.sh EMPTY_FOLDER     It takes what is committed. Certificates in /usr/local/share/ca-certificates go along.
set -eu
cd "$(dirname "$0")/.."
work=$1
micromamba=$(command -v "${MAMBA_EXE:-micromamba}") || { echo "Install micromamba: the trees get GCC 16 with it." >&2; exit 1; }
[ -d "$work/base" ] || debootstrap --variant=minbase --include=ca-certificates bookworm "$work/base"

# fresh TREE
fresh() {
    rm -rf "${work:?}/$1"
    cp -a "$work/base" "$work/$1"
    cp -rL /etc/resolv.conf /etc/hosts /etc/apt/apt.conf.d "$work/$1/etc/"
    cp -rL /usr/local/share/ca-certificates "$work/$1/usr/local/share/"
    # As in Docker's image, and after any installer.
    sed -n 's/ bookworm main$/-security bookworm-security main/p' "$work/base/etc/apt/sources.list" >> "$work/$1/etc/apt/sources.list"
    mkdir -p "$work/$1/source"
    git archive HEAD | tar -x -C "$work/$1/source"
    inside "$1" 'update-ca-certificates'
}

# inside TREE SCRIPT. Chromium's sandbox does not work in a chroot, so the tree becomes the root of a mount namespace.
inside() {
    # shellcheck disable=SC2016
    unshare --mount sh -ec 'mount --bind "$0" "$0"; cd "$0"; mount -t proc proc proc; mount --rbind /dev dev; mount --rbind /sys sys
        pivot_root . mnt; umount -l /mnt
        exec env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
            MAMBA_SSL_VERIFY=/etc/ssl/certs/ca-certificates.crt \
            NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt sh -ec "$1"' "$work/$1" "$2"
}

# The script of the Nth RUN.
step() {
    sed -z 's/\\\n//g' Dockerfile | sed -n 's/^RUN //p' | sed -n "$1p"
}

fresh build
cp "$micromamba" "$work/build/usr/local/bin/micromamba"
inside build "$(step 1)"
fresh image
cp "$work"/build/source/build/*.deb "$work/image/tmp/"
inside image "$(sed -n 's/^ARG //p' Dockerfile); $(step 2)
    cd /work; runuser -u framegate -- framegate doctor --no-sandbox"

fresh user
cp "$micromamba" "$work/user/usr/local/bin/micromamba"
inside user 'apt-get update; apt-get install -y sudo; useradd -m new; chown -R new /source
    echo "new ALL=(ALL) NOPASSWD: ALL" > /etc/sudoers.d/new; echo "APT::Get::Assume-Yes true;" > /etc/apt/apt.conf.d/yes'
awk '/^```sh/ && !seen++ { on = 1; next } /^```/ { on = 0 } on' README.md > "$work/user/tmp/readme.sh"
inside user 'cd /source; runuser -u new -- sh -e /tmp/readme.sh'
echo "The Dockerfile's steps and the README's commands all passed."
