#!/bin/sh
# Keeps one comment on the pull request up to date. It never fails the job: the verdict is the gate's.
set -eu
mark="<!-- framegate: $ARTIFACT_NAME -->"
issues=repos/$GITHUB_REPOSITORY/issues

give_up() {
    echo "::notice title=framegate::The pull request got no comment: $1 The verdict is in the job's summary."
    exit 0
}

has_new_pictures() {
    jq -e 'any(.scenarios[].pixelChecks[]?;
        (.against | IN("approved", "baseline")) and (.outcome | IN("different", "missing", "foreign")))' \
        "$OUTPUT/report.json" >/dev/null
}

accept_command() {
    program=framegate
    # Without the package, npx would look for one of that name in the registry.
    ! grep -qs '"framegate" *:' "$FOLDER/package.json" || program="npx framegate"
    command="gh api repos/$GITHUB_REPOSITORY/actions/artifacts/$ARTIFACT_ID/zip > framegate-artifact.zip"
    command="$command && $program approve framegate-artifact.zip"
    [ "$FOLDER" = . ] || command="cd $(jq -rn --arg folder "$FOLDER" '$folder | @sh') && $command"
    echo "($command; rm -f framegate-artifact.zip)"
}

# shellcheck disable=SC2016 # the backquotes are Markdown
body() {
    echo "$mark"
    if [ -f "$OUTPUT/summary.md" ]; then
        cat "$OUTPUT/summary.md"
    else
        printf '## framegate: no verdict\n\nThe run ended before it had one. Its log says why.\n'
    fi
    printf '\nThis is for commit %s. ' "$HEAD_COMMIT"
    [ -z "${ARTIFACT_URL-}" ] || printf '[Download the artifact](%s), with `report.html`. ' "$ARTIFACT_URL"
    printf '[Read the log](%s).\n' "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$GITHUB_RUN_ID"
    if [ -n "${ARTIFACT_ID-}" ] && has_new_pictures; then
        printf '\nIf the new pictures are right, run this at the top of your checkout, and commit the images that it writes:\n'
        printf '\n```sh\n%s\n```\n' "$(accept_command)"
    fi
}

for program in gh jq; do
    command -v $program >/dev/null || give_up "this runner has no $program."
done
permission='it needs "pull-requests: write", which a pull request from a fork never gets.'
comments=$(gh api --paginate "$issues/$PULL_REQUEST/comments?per_page=100") || give_up "$permission"
# Anyone can write a comment that begins with the mark.
id=$(printf %s "$comments" | jq -rs --arg mark "$mark" \
    'first(.[][] | select(.user.login == "github-actions[bot]" and (.body | startswith($mark))) | .id)') ||
    give_up "the list of its comments could not be read."
if [ -n "$id" ]; then
    set -- PATCH "$issues/comments/$id"
else
    set -- POST "$issues/$PULL_REQUEST/comments"
fi
body | gh api --silent --method "$1" "$2" --field body=@- || give_up "$permission"
