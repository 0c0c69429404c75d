#!/bin/sh
# usage: coverage.sh test [OPTION...]   runs the tests on the build that counts its lines
#        coverage.sh collect FILE       writes those counts as lcov
set -eu
cd "$(dirname "$0")/../.."
action=$1
shift
if [ "$action" = test ]; then
    lcov --quiet --zerocounters --directory build/covered
    exec node tests/run.mjs --build=build/covered "$@"
fi
exec lcov --quiet --capture --directory build/covered --base-directory . --include "$PWD/driver/*" --include "$PWD/capture/*" \
    --output-file "$1"
