#!/bin/sh
# The action's main step. Its inputs come as variables, so that no text in them reaches a shell unasked.
set -eu
here=$(dirname "$0")
set -f # ARGUMENTS is split at spaces, and its patterns are framegate's own

# GitHub's runners also have a downloaded `chromium`, whose sandbox AppArmor blocks.
if [ -z "${CHROME_PATH-}" ] && ! command -v chromium-headless-shell >/dev/null && command -v google-chrome-stable >/dev/null; then
    export CHROME_PATH=google-chrome-stable
fi
# If no browser can be had, framegate says so below, unless its scenarios need none.
"$FRAMEGATE" doctor --no-sandbox >/dev/null 2>&1 || "$here/../install.sh" browser || true

if [ "${COMMAND:=ab}" != ab ]; then
    # shellcheck disable=SC2086
    exec "$FRAMEGATE" "$COMMAND" --output "$OUTPUT" ${ARGUMENTS-}
fi

new=HEAD
if [ -n "${BASE-}" ]; then
    old=$("$here/commit.sh" "$BASE")
elif [ "${GITHUB_EVENT_NAME-}" = pull_request ]; then
    # The event's base.sha can be older than what was merged, and other people's changes would then count as the author's.
    new=$("$here/commit.sh" "$GITHUB_SHA")
    old=$("$here/commit.sh" --first-parent "$new")
else
    case ${GITHUB_EVENT_NAME-}:${BEFORE-} in
    push:*[!0]* | merge_group:?*) old=$("$here/commit.sh" "$BEFORE") ;;
    *)
        echo "framegate: this event has no base to compare with. Set the action's input \"base\"." >&2
        exit 2
        ;;
    esac
fi
# shellcheck disable=SC2086
exec "$FRAMEGATE" ab "$old" "$new" --output "$OUTPUT" ${BUILD:+--build "$BUILD"} ${ARGUMENTS-}
