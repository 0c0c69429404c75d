#!/bin/sh
# usage: tests/fuzz/run.sh SECONDS [TARGET...]   Each target has that long, and keeps what it learns in build/fuzzing.
set -eu
cd "$(dirname "$0")/../.."
top=$PWD seconds=$1
shift
targets=${*:-$(sed -n 's/^FUZZ(\(.*\))$/\1/p' tests/fuzz/*.c)}
# The words that the parsers look for.
grep -ohE '"[A-Za-z$#:/.=? -]{2,40}"' driver/*/*.c driver/ci/*/*.c capture/image/*.c | sort -u > build/fuzzing/dictionary

fuzz() {
    mkdir -p "build/fuzzing/$1/inputs"
    cp -rL tests/fuzz/seeds/"$1"/. "build/fuzzing/$1/inputs"
    cd "build/fuzzing/$1"
    if FUZZ_TARGET=$1 "$top/build/fuzzing/fuzzer" inputs -dict=../dictionary -max_total_time="$seconds" -max_len=16384 \
        -timeout=10 -malloc_limit_mb=1200 2> log; then
        echo "ok $1: $(tail -n 1 log)"
    else
        grep -v '^#[0-9]' log | tail -n 60
        echo "FAILED $1: the input is in $PWD"
        return 1
    fi
}

status=0
for target in $targets; do
    (fuzz "$target") || status=1
done
exit $status
