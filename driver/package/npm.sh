#!/bin/sh
# npm's `framegate`: the program in the tarball, or else one that is built from the package's sources on first use.
# No install script is involved, since npm may withhold those.
set -eu
package=$(readlink -f "$0")
package=${package%/driver/package/npm.sh}

packed=$package/build/npm/$(uname -m)/framegate
if [ "$(uname)" != Linux ]; then
    echo "framegate runs on Linux alone. Elsewhere use its Dockerfile: see $package/docs/install.md" >&2
    exit 3
elif "$packed" --version >/dev/null 2>&1; then
    exec "$packed" "$@"
elif [ ! -x "$package/build/framegate" ]; then
    echo "framegate: building itself, once, in $package" >&2
    NO_INSTALL=1 sh "$package/driver/package/install.sh" build || exit 3
    flock "$package" make -s -j"$(nproc)" -C "$package" >/dev/null || exit 3
fi
exec "$package/build/framegate" "$@"
