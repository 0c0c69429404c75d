#include "model/comparison.h"

#include <math.h>

#include "base/buffer.h"
#include "base/text.h"

constexpr int MAX_DESCRIBED_REGIONS = 3;

const char *const verdict_names[] = {"none", "within-limit", "faster", "same-work", "unsure", "slower", nullptr};
static const char *const reference_names[] = {"approved", "baseline", "sample", "real-time", nullptr};
static const char *const outcome_names[] = {"same", "different", "missing", "foreign", "unstable", "approved", nullptr};
static const char *const finding_names[] = {"error", "expectation", "count", "shader", "resource", "webgl", nullptr};

const char *pixel_check_describe(struct arena *arena, const struct pixel_check *check)
{
    if (check->compared <= 0)
        return "the masks cover the whole image, so nothing was compared";
    struct buffer out = {};
    buffer_printf(&out, "%s%s pixel%s (%.3g%%) differ%s", check->resized ? "the size changed, and " : "",
                  metric_format(arena, check->different, "count"), check->different == 1 ? "" : "s",
                  100 * check->different / check->compared, check->different == 1 ? "s" : "");
    if (check->max_delta > 0)
        buffer_printf(&out, ", by up to %.3g level%s", check->max_delta, check->max_delta == 1 ? "" : "s");
    if (check->region_count)
        buffer_printf(&out, ", in %d region%s: ", check->region_count, text_plural((size_t)check->region_count));
    for (size_t i = 0; i < check->regions.count && i < MAX_DESCRIBED_REGIONS; i++) {
        const struct box *box = &check->regions.items[i];
        buffer_printf(&out, "%s%dx%d at %d,%d", i ? "; " : "", box->width, box->height, box->x, box->y);
    }
    buffer_puts(&out, check->region_count > MAX_DESCRIBED_REGIONS ? "; …" : "");
    return buffer_finish(&out, arena);
}

double change_of_medians(const struct change *change)
{
    return change->old == change->new ? 0 : 100 * (change->new - change->old) / fabs(change->old);
}

const char *change_describe(struct arena *arena, const struct change *change, const char *unit)
{
    bool is_estimate = isfinite(change->low_percent);
    double percent = is_estimate ? change_of_medians(change) : change->percent;
    return arena_printf(arena, "%s went from %s to %s%s%s", change->name, metric_format(arena, change->old, unit),
                        metric_format(arena, change->new, unit),
                        isfinite(percent) ? arena_printf(arena, " (%+.1f%%)", percent) : "",
                        is_estimate ? arena_printf(arena, "; pair by pair %+.1f%%", change->percent) : "");
}

static const struct field check_fields[] = {
    {FIELD("name", STRING, pixel_check, name), "The snapshot's; absent for the final screenshot."},
    {FIELD("against", ENUM, pixel_check, against),
     "\"sample\" is another load of the same build, and \"real-time\" a timed sample of it.",
     .choices = reference_names, .required = true},
    {FIELD("outcome", ENUM, pixel_check, outcome),
     "foreign: different, from another environment. unstable: a build disagrees with itself. approved: different "
     "from the baseline, and the same as the candidate's approved image.",
     .choices = outcome_names, .required = true},
    {FIELD("expected", STRING, pixel_check, expected), "A path in the artifact."},
    {FIELD("actual", STRING, pixel_check, actual)},
    {FIELD("diff", STRING, pixel_check, diff)},
    {FIELD("expectedScene", STRING, pixel_check, expected_scene), "That of an approved image which differs."},
    {FIELD("comparedPixels", NUMBER, pixel_check, compared)},
    {FIELD("differentPixels", NUMBER, pixel_check, different)},
    {FIELD("maxDelta", NUMBER, pixel_check, max_delta), "In levels out of 255.", .sparse = true},
    {FIELD("resized", BOOL, pixel_check, resized), .sparse = true},
    {FIELD("regions", OBJECT, pixel_check, regions), "The largest 20.", FIELD_LIST, &box_shape, .sparse = true},
    {FIELD("regionCount", INT, pixel_check, region_count), .sparse = true},
    {FIELD("note", STRING, pixel_check, note), "The approved image's file, or how the environments differ."},
};
const struct shape pixel_check_shape = {SHAPE("pixelCheck", pixel_check, check_fields)};

static const struct field change_fields[] = {
    {FIELD("old", NUMBER, change, old), "The baseline's median; absent if it lacks the metric.", .initial = NAN},
    {FIELD("new", NUMBER, change, new), .initial = NAN},
    {FIELD("percent", NUMBER, change, percent), "Positive if the number grew. From pairs, if there are any.",
     .initial = NAN},
    {FIELD("lowPercent", NUMBER, change, low_percent), "The interval of the change.", .initial = NAN},
    {FIELD("highPercent", NUMBER, change, high_percent), .initial = NAN},
    {FIELD("limitPercent", NUMBER, change, limit_percent), "How much worse is too slow.", .initial = NAN},
    {FIELD("detectablePercent", NUMBER, change, detectable_percent),
     "If unsure: the smallest slowdown that these pairs would have shown.", .initial = NAN},
    {FIELD("pairs", INT, change, pairs), "How many the verdict rests on.", .sparse = true},
    {FIELD("verdict", ENUM, change, verdict), .choices = verdict_names, .sparse = true},
    {FIELD("gated", BOOL, change, gated), "The verdict can fail the run.", .sparse = true},
    {FIELD("pointsPastLimit", BOOL, change, points_past_limit),
     "The estimate is past the limit, by more than chance readily explains.", .sparse = true},
    {FIELD("inSomeLoads", BOOL, change, in_some_loads), "And yet the median pair is within the limit.", .sparse = true},
};
const struct shape change_shape = {SHAPE("change", change, change_fields)};

static const struct field finding_fields[] = {
    {FIELD("kind", ENUM, finding, kind), .choices = finding_names, .required = true},
    {FIELD("text", STRING, finding, text), .required = true},
    {FIELD("detail", STRING, finding, detail), "A diff of a shader's source: lines begin with +, -, a space or @@."},
    {FIELD("edited", BOOL, finding, is_edit), "The detail is a diff against an earlier version.", .sparse = true},
};
const struct shape finding_shape = {SHAPE("finding", finding, finding_fields)};
