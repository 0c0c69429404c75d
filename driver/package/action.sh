#!/bin/sh
# What action.yml runs. Its inputs come as variables, so that no text in them reaches a shell unasked.
set -eu
framegate=$(dirname "$0")/../../build/framegate
set -f # ARGUMENTS is split at spaces, and its patterns are framegate's own

# GitHub's runners also have a downloaded `chromium`, whose sandbox AppArmor blocks.
if [ -z "${CHROME_PATH-}" ] && ! command -v chromium-headless-shell >/dev/null && command -v google-chrome-stable >/dev/null; then
    export CHROME_PATH=google-chrome-stable
fi

if [ "${COMMAND:=ab}" != ab ]; then
    # shellcheck disable=SC2086
    exec "$framegate" "$COMMAND" --output "$OUTPUT" ${ARGUMENTS-}
fi

# A pull request's checkout is its merge with the base, so the base's own changes are on both sides.
case ${BASE-} in
"" | 0000000000*)
    echo "framegate: this event has no base to compare with. Set the action's input \"base\"." >&2
    exit 2
    ;;
esac
if ! base=$(git rev-parse --verify --quiet --end-of-options "$BASE^{commit}"); then
    # shellcheck disable=SC2046
    git fetch --quiet --no-tags $([ "$(git rev-parse --is-shallow-repository)" = false ] || echo --depth=1) -- origin "${BASE#origin/}"
    base=$(git rev-parse "FETCH_HEAD^{commit}")
fi
# shellcheck disable=SC2086
exec "$framegate" ab "$base" HEAD --output "$OUTPUT" ${BUILD:+--build "$BUILD"} ${ARGUMENTS-}
