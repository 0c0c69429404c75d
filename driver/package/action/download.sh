#!/bin/sh
# Puts the program of the action's own release into PROGRAM_FOLDER. If the action is no release, or that fails, it gives
# the key under which a program that was built from these sources is cached.
set -eu
cd "$(dirname "$0")/../../.."
version=$(cat VERSION)

download() {
    [ "${ACTION_REF-}" = "v$version" ] && mkdir -p "$PROGRAM_FOLDER" &&
        gh release download "$ACTION_REF" --repo "$ACTION_REPOSITORY" --pattern "framegate-$version.tgz" --output - |
        tar -xz -C "$PROGRAM_FOLDER" --strip-components=4 "package/build/npm/$(uname -m)"
}
download && "$PROGRAM_FOLDER/framegate" --version && exit

echo "framegate: no released program was found for this ref. It is compiled once, and then comes from the cache."
sources=$(find Makefile VERSION capture driver -type f -exec sha256sum {} + | LC_ALL=C sort | sha256sum)
echo "cache-key=framegate-$(uname -m)-$(getconf GNU_LIBC_VERSION | tr -d ' ')-${sources%% *}" >>"$GITHUB_OUTPUT"
command -v "${MAMBA_EXE:-micromamba}" >/dev/null || echo "lacks-micromamba=true" >>"$GITHUB_OUTPUT"
