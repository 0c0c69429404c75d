#include "base/path.h"
#include "base/text.h"
#include "ci/score/input.h"
#include "ci/score/run.h"
#include "cli/commands.h"
#include "cli/console.h"

#define SCORE_OUTPUT "framegate-score"

static bool check_baseline_is_safe(const struct options *options, struct error *error)
{
    struct arena *arena = options->arena;
    const char *baseline = options->baseline ? path_real(arena, options->baseline) : nullptr;
    return !baseline ||
           (!text_equal(baseline, path_real(arena, options->job.output)) &&
            !text_equal(baseline, path_real(arena, path_join(arena, options->job.output, SCORE_FILE)))) ||
           fail(error, ERROR_INPUT, "the new score would replace its baseline, %s: move that, or pass --output",
                options->baseline);
}

static enum exit_code score(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error;
    options->job.output = text_or(options->job.output, SCORE_OUTPUT);
    options->job.progress = console_progress;
    const char *path =
        check_baseline_is_safe(options, &error) ? console_begin_gate(options, SCORE_FILE, &error) : nullptr;
    const struct score_plan *plan = path ? score_plan_open(arena, options->arguments.items[0], &error) : nullptr;
    const struct score *baseline = nullptr;
    if (!plan || (options->baseline && !(baseline = score_baseline_open(arena, options->baseline, plan, &error))))
        return console_error(&error);
    struct score *result = plan_score(arena, plan, baseline, &options->job, &error);
    const char *text =
        result ? gate_file_write(arena, &(struct gate_file){path, &score_shape, &result->checklist}, &error) : nullptr;
    if (!text)
        return console_error(&error);
    fputs(text, stdout);
    return console_checklist(&result->checklist, stderr, options->job.strict);
}

const struct command score_command = {
    "score",
    "PLAN.json",
    "score tests, benchmarks and code quality against a definition of done",
    "Runs all of them itself. Prints one JSON object, and keeps it in " SCORE_OUTPUT "/" SCORE_FILE
    ". A copy of that is a --baseline.",
    1,
    1,
    "output baseline strict " BROWSER_OPTIONS,
    score,
};
