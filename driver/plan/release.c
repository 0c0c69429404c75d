#include "plan/release.h"

#include "base/file.h"
#include "base/git.h"
#include "base/text.h"
#include "corpus/semver.h"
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
    struct semver candidate, version, best = {0};
    *baseline = (struct release_baseline){0};
    const char *listing = NULL, *rival = NULL;
    if (!read_version(arena, &baseline->version, &candidate, error) ||
        !(listing = git(arena, ".", error, "for-each-ref", "--merged=HEAD", "--format=%(refname:strip=2)", "refs/tags",
                        NULL)))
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
            rival = NULL;
        }
    }
    if (!baseline->tag)
        return fail(error, ERROR_SUBJECT, "no SemVer tag below %s is reachable from HEAD", baseline->version);
    if (rival)
        return fail(error, ERROR_SUBJECT, "the tags %s and %s have equal precedence, so the baseline is ambiguous",
                    baseline->tag, rival);
    return (baseline->commit = build_resolve(arena, arena_printf(arena, "refs/tags/%s", baseline->tag), error));
}
