#!/bin/sh
# Succeeds if the compiler can build framegate, and otherwise says how to get one that can.
# usage: driver/package/compiler.sh COMPILER [OPTION...]
set -eu

# Clang is for libFuzzer, and calls itself GCC 4.
printf '#if __GNUC__ < 16 && __clang_major__ < 22\n#error\n#endif\n' | "$@" -E - >/dev/null 2>&1 && exit

found=$("$@" --version 2>/dev/null | sed 1q)
cat >&2 <<END
framegate needs GCC 16 or later, and "$*" is ${found:-missing}.
If you have one, name it in CC, as in: export CC=gcc-16
Otherwise install micromamba and leave CC unset. This then gets GCC 16 from conda-forge, for framegate alone:
    $(cd "$(dirname "$0")" && pwd)/install.sh build
END
exit 1
