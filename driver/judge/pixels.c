/* The verdicts on a scenario's pixel checks. */
#include "base/text.h"
#include "judge/judge.h"

static const char *message_of(struct arena *arena, const struct pixel_check *check)
{
    const char *reference = check->against == AGAINST_APPROVED ? "the approved image" : "the baseline";
    const char *how = pixel_check_describe(arena, check), *note = text_or(check->note, "");
    if (check->against == AGAINST_SAMPLE)
        return arena_printf(arena, "is unstable: between two loads of this build, %s. %s", how,
                            check->outcome == PIXELS_UNSTABLE ? "The rest is still compared. Mask what varies"
                                                              : "Too little is steady to compare");
    if (check->against == AGAINST_REAL_TIME)
        return arena_printf(arena,
                            "%s in real time than in the exact pass: %s. It depends on a race, the date or Math.random",
                            check->outcome == PIXELS_UNSTABLE ? "is less steady" : "looks different", how);
    switch (check->outcome) {
    case PIXELS_SAME:
        return arena_printf(arena, "matches %s%s", reference, check->different > 0 ? ", within the tolerance" : "");
    case PIXELS_MISSING:
        return "has no approved image. Look at it in report.html, then run `framegate approve`";
    case PIXELS_APPROVED:
        return arena_printf(arena, "changed as its approved image says: %s", how);
    case PIXELS_UNSTABLE:
        return arena_printf(
            arena, "differs from %s by no more than it differs between two loads of one build%s. Mask what varies",
            reference, check->different > 0 ? arena_printf(arena, ": %s", how) : "");
    case PIXELS_FOREIGN:
        return arena_printf(
            arena, "differs from %s, which came from another environment (%s): %s%s", reference, note, how,
            check->against == AGAINST_APPROVED ? ". If it looks right, `framegate approve` adds an image for this one"
                                               : "");
    default:
        return arena_printf(arena, "differs from %s: %s. If that is meant, run `framegate approve`", reference, how);
    }
}

/* When the baseline shows the approved image, one change would fail twice. */
static bool repeats_a_failure(const struct result *result, const struct pixel_check *check)
{
    for (const struct pixel_check *earlier = result->pixel_checks.items; earlier < check; earlier++)
        if (earlier->outcome == PIXELS_DIFFERENT && text_equal(earlier->expected, check->expected) &&
            text_equal(earlier->actual, check->actual))
            return check->against == AGAINST_BASELINE;
    return false;
}

void judge_pixels(struct arena *arena, struct report *report, const struct result *result)
{
    static const enum level levels[] = {
        [PIXELS_SAME] = LEVEL_PASS,        [PIXELS_DIFFERENT] = LEVEL_FAILURE,
        [PIXELS_MISSING] = LEVEL_FAILURE,  [PIXELS_FOREIGN] = LEVEL_NOT_COMPARED,
        [PIXELS_UNSTABLE] = LEVEL_WARNING, [PIXELS_APPROVED] = LEVEL_NOT_APPLICABLE,
    };
    static const enum gate gates[] = {[AGAINST_APPROVED] = GATE_SNAPSHOT,
                                      [AGAINST_BASELINE] = GATE_PIXELS,
                                      [AGAINST_SAMPLE] = GATE_SNAPSHOT,
                                      [AGAINST_REAL_TIME] = GATE_EXACT};
    FOR_EACH (check, result->pixel_checks) {
        if (repeats_a_failure(result, check))
            continue;
        const char *subject =
            check->name ? arena_printf(arena, "snapshot \"%s\"", check->name) : "the final screenshot";
        report_add(arena, report, result->id, gates[check->against],
                   check->against != AGAINST_REAL_TIME  ? levels[check->outcome]
                   : check->outcome == PIXELS_DIFFERENT ? LEVEL_WARNING
                                                        : LEVEL_NOT_APPLICABLE,
                   "%s %s", subject, message_of(arena, check))
            ->metric = check->name ? arena_printf(arena, "snapshots.%s", check->name) : "screenshot";
    }
}
