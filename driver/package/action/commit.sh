#!/bin/sh
# Prints the id of a commit, or of its first parent, and fetches that commit if the clone lacks it.
# usage: commit.sh [--first-parent] REVISION
set -eu

if [ "$1" = --first-parent ]; then
    # In a clone of depth 1, REVISION^ does not exist, but the commit's own text still names its parents.
    parent=$(git cat-file commit "$2" | sed -n '/^$/q; /^parent /{s///p;q;}')
    [ -n "$parent" ] || { echo "framegate: $2 has no parent to compare with." >&2; exit 2; }
    set -- "$parent"
fi
git rev-parse --verify --quiet --end-of-options "$1^{commit}" && exit
depth=
[ "$(git rev-parse --is-shallow-repository)" = false ] || depth=--depth=1
if ! git fetch --quiet --no-tags $depth -- origin "${1#origin/}"; then
    echo "framegate: the checkout lacks $1, and cannot fetch it. Give actions/checkout \"fetch-depth: 0\"." >&2
    exit 2
fi
git rev-parse "FETCH_HEAD^{commit}"
