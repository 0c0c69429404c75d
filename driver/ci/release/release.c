#include "ci/release/release.h"

#include "base/file.h"
#include "base/git.h"
#include "base/text.h"
#include "ci/semver.h"
#include "plan/build.h"

static bool read_version(struct arena *arena, const char **text, struct semver *version, struct error *error)
{
    struct bytes file;
    if (!file_read(arena, "VERSION", MEGABYTE, &file, error))
        return false;
    *text = text_trim(arena, text_after_mark((char *)file.data));
    return semver_parse(arena, *text, version) ||
           fail(error, ERROR_INPUT, "VERSION:1: \"%s\" is not a semantic version, such as 1.4.0",
                text_clean(arena, *text, 100));
}

bool release_find_baseline(struct arena *arena, struct release_baseline *baseline, struct error *error)
{
    struct semver candidate, version, best = {};
    *baseline = (struct release_baseline){};
    const char *listing = nullptr, *rival = nullptr;
    if (!read_version(arena, &baseline->version, &candidate, error) ||
        !(listing = git(arena, ".", error, "for-each-ref", "--merged=HEAD", "--format=%(refname:strip=2)", "refs/tags",
                        nullptr)))
        return false;
    /* A shallow clone may have some tags and lack the right one. */
    if (git_is_shallow(arena))
        return fail(error, ERROR_SUBJECT, "the baseline cannot be chosen. " GIT_SHALLOW_REMEDY);
    string_list tags = text_split(arena, listing, "\n");
    FOR_EACH (tag, tags) {
        if (!semver_parse(arena, *tag, &version) || semver_compare(&version, &candidate) >= 0)
            continue;
        int order = baseline->tag ? semver_compare(&version, &best) : 1;
        if (order == 0)
            rival = *tag;
        if (order > 0) {
            best = version;
            baseline->tag = *tag;
            rival = nullptr;
        }
    }
    if (!baseline->tag)
        return fail(error, ERROR_SUBJECT, "no SemVer tag below %s is reachable from HEAD", baseline->version);
    if (rival)
        return fail(error, ERROR_SUBJECT, "the tags %s and %s have equal precedence, so the baseline is ambiguous",
                    baseline->tag, rival);
    return (baseline->commit = build_resolve(arena, arena_printf(arena, "refs/tags/%s", baseline->tag), error));
}

static void check_gate_run(struct arena *arena, const char *tag, const char *commit, const struct workflow_runs *runs,
                           struct checklist *checklist)
{
    const struct workflow_run *run = workflow_runs_newest(runs, (struct workflow_run){commit, tag, "push"});
    const struct workflow_run *other = workflow_runs_newest(runs, (struct workflow_run){nullptr, tag, "push"});
    /* A run names its branch and its tag alike, and a branch's run may have been routed. */
    if (git_commit(arena, ".", arena_printf(arena, "refs/remotes/origin/%s", tag)))
        checklist_add(arena, checklist, "gate run", STATUS_FAILED,
                      "a branch is named %s too, so its runs are ambiguous", tag);
    else if (run)
        checklist_check(arena, checklist, "gate run", text_equal(run->conclusion, "success"),
                        "the newest run of \"%s\" for the push of %s: %s", run->workflow, tag,
                        *text_or(run->conclusion, "") ? run->conclusion : "not finished");
    else if (other)
        checklist_add(arena, checklist, "gate run", STATUS_FAILED, "%s was gated at %s, and has moved since", tag,
                      other->commit);
    else
        checklist_add(arena, checklist, "gate run", STATUS_FAILED, "there is no run for the push of %s", tag);
}

const char *release_check_lineage(struct arena *arena, const char *tag, const struct workflow_runs *runs,
                                  struct checklist *checklist)
{
    struct error ignored;
    const char *commit = git_commit(arena, ".", arena_printf(arena, "refs/tags/%s", tag));
    if (!commit) {
        checklist_add(arena, checklist, "head", STATUS_FAILED, "there is no tag %s", tag);
        return nullptr;
    }
    const char *file =
        git(arena, ".", &ignored, "cat-file", "blob", arena_printf(arena, "%s:./VERSION", commit), nullptr);
    const char *version = text_clean(arena, text_after_mark(arena_strdup(arena, text_or(file, "nothing"))), 100);
    bool matches = semver_parse(arena, version, &(struct semver){}) &&
                   text_equal(tag + (*tag == 'v'), version + (*version == 'v'));
    checklist_check(arena, checklist, "version", matches, "the tag is %s, and its VERSION has %s", tag, version);
    const char *head = text_or(git_head(arena, "."), "nothing");
    checklist_check(arena, checklist, "head", text_equal(commit, head), "the tag is at %s, and HEAD at %s", commit,
                    head);
    const char *main = git_commit(arena, ".", "refs/remotes/origin/main");
    bool on_main = main && git_is_ancestor(arena, commit, main);
    checklist_check(arena, checklist, "main", on_main, "%s%s",
                    on_main ? "the tag is on origin/main"
                    : main  ? "the tag is not an ancestor of origin/main"
                            : "there is no origin/main",
                    !on_main && git_is_shallow(arena) ? ". " GIT_SHALLOW_REMEDY : "");
    check_gate_run(arena, tag, commit, runs, checklist);
    return commit;
}
