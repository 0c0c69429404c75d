/* The verdicts on counts, from made-up passes and with no browser. */
#include "tests/unit/unit.h"

#include <math.h>

#include "base/text.h"
#include "config/budgets.h"
#include "config/corpus.h"
#include "explain/findings.h"
#include "judge/judge.h"
#include "judge/summary.h"

/* What a build gave for one metric. NAN leaves a sample out. */
struct figures {
    double pass, second_pass, timed;
};

static void add_sample(struct arena *arena, sample_list *samples, bool exact, const char *metric, double value)
{
    if (isnan(value))
        return;
    struct sample *sample = PUSH(arena, *samples);
    *sample = (struct sample){.exact = exact, .passed = true};
    metric_add(arena, &sample->metrics, metric, value);
}

static struct series series_of(struct arena *arena, const char *metric, struct figures figures)
{
    struct series series = {};
    add_sample(arena, &series.passes, true, metric, figures.pass);
    add_sample(arena, &series.passes, true, metric, figures.second_pass);
    add_sample(arena, &series.samples, isnan(figures.timed), metric,
               isnan(figures.timed) ? figures.pass : figures.timed);
    summarize(arena, &series, &(struct scenario){});
    return series;
}

struct trial {
    const char *metric;
    struct figures old, new;
    const char *budgets; /* the members of the file, or null */
    bool pictures_differ;
};

static enum level verdict_on(struct trial trial)
{
    struct arena *arena = arena_new();
    struct error error;
    struct budgets *budgets = budgets_open(arena, nullptr, &error);
    if (trial.budgets) {
        budgets->json =
            json_own(arena, cJSON_Parse(arena_printf(arena, "{%s}", text_replace(arena, trial.budgets, "'", "\""))));
        assert_true(shape_read(&(struct reader){arena, "budgets", &error}, &budgets_shape, budgets->json, budgets));
    }
    struct series old = series_of(arena, trial.metric, trial.old);
    struct result result = {"s", .series = series_of(arena, trial.metric, trial.new), .baseline = &old,
                            .pairing = PAIRING_STORED};
    PUSH(arena, result.pixel_checks)->against = AGAINST_BASELINE;
    result.pixel_checks.items->outcome = trial.pictures_differ ? PIXELS_APPROVED : PIXELS_SAME;
    struct report report = {.baseline = &(struct baseline){}, .results = {&result, 1}};
    find_changes(arena, &result);
    judge_report(arena, &report, budgets);
    arena_free(arena);
    return report.level;
}

#define EXACT(value) ((struct figures){value, NAN, NAN})

static enum level growth(const char *metric, double old, double new)
{
    return verdict_on((struct trial){metric, EXACT(old), EXACT(new)});
}

TEST(a_count_warns_past_a_tenth_and_fails_when_doubled)
{
    assert_int_equal(growth("drawCalls", 100, 110), LEVEL_PASS);
    assert_int_equal(growth("drawCalls", 100, 111), LEVEL_WARNING);
    assert_int_equal(growth("steps.pan.drawCalls", 100, 199), LEVEL_WARNING);
    assert_int_equal(growth("steps.pan.drawCalls", 100, 200), LEVEL_FAILURE);
    assert_int_equal(growth("uploadBytesPerFrame", 0, 262144), LEVEL_FAILURE);
    assert_int_equal(growth("drawCalls", 200, 100), LEVEL_PASS);
    assert_int_equal(verdict_on((struct trial){"drawCalls", EXACT(100), EXACT(900), .pictures_differ = true}),
                     LEVEL_WARNING);
}

TEST(script_work_fails_past_a_half_whatever_the_pictures)
{
    assert_int_equal(growth("scriptWork", 1e6, 1.5e6), LEVEL_WARNING);
    assert_int_equal(verdict_on((struct trial){"scriptWork", EXACT(1e6), EXACT(1.51e6), .pictures_differ = true}),
                     LEVEL_FAILURE);
}

TEST(small_growth_is_left_out)
{
    assert_int_equal(growth("drawCalls", 1, 3), LEVEL_PASS);
    assert_int_equal(growth("drawCalls", 1, 5), LEVEL_WARNING);
    assert_int_equal(growth("scriptWork", 100, 10000), LEVEL_PASS);
}

TEST(a_count_that_varies_fails_only_if_both_passes_do)
{
    assert_int_equal(verdict_on((struct trial){"drawCalls", EXACT(100), {300, 100, NAN}}), LEVEL_WARNING);
    assert_int_equal(verdict_on((struct trial){"drawCalls", EXACT(100), {300, 250, NAN}}), LEVEL_FAILURE);
}

TEST(exact_counts_are_never_held_against_those_of_real_time)
{
    const struct figures timed_only = {NAN, NAN, 10};
    assert_int_equal(verdict_on((struct trial){"drawCalls", timed_only, EXACT(500)}), LEVEL_PASS);
    const char *limits = "'schemaVersion': 2, 'relativeRegression': {'drawCalls': {'failurePercent': 5}}";
    assert_int_equal(verdict_on((struct trial){"drawCalls", timed_only, {500, NAN, 10}, limits}), LEVEL_PASS);
    assert_int_equal(verdict_on((struct trial){"drawCalls", timed_only, {10, NAN, 11}, limits}), LEVEL_FAILURE);
}

static enum level under(const char *budgets, struct figures new)
{
    return verdict_on((struct trial){"drawCalls", EXACT(100), new, budgets});
}

TEST(the_budget_file_changes_the_limits_and_accepts_growth)
{
    assert_int_equal(
        under("'schemaVersion': 3, 'relativeRegression': {'drawCalls': {'failurePercent': 0}}", EXACT(101)),
        LEVEL_FAILURE);
    assert_int_equal(
        under("'schemaVersion': 3, 'relativeRegression': {'drawCalls': {'failurePercent': 300}}", EXACT(400)),
        LEVEL_PASS);
    assert_int_equal(under("'schemaVersion': 3, 'acceptedGrowth': {'s': {'drawCalls': 300}}", EXACT(300)), LEVEL_PASS);
    assert_int_equal(under("'schemaVersion': 3, 'acceptedGrowth': {'s': {'drawCalls': 300}}", EXACT(301)),
                     LEVEL_FAILURE);
    assert_int_equal(under("'schemaVersion': 3, 'scenarios': {'s': {'drawCalls': {'failure': 300}}}", EXACT(300)),
                     LEVEL_PASS);
    assert_int_equal(under("'schemaVersion': 3, 'scenarios': {'s': {'drawCalls': {'failure': 9000}}}", EXACT(300)),
                     LEVEL_FAILURE);
}

TEST(a_bound_from_real_time_needs_the_timed_samples_to_break_it_too)
{
    const struct figures only_exact = {100, NAN, 40};
    assert_int_equal(under("'schemaVersion': 2, 'scenarios': {'s': {'drawCalls': {'failure': 50}}}", only_exact),
                     LEVEL_PASS);
    assert_int_equal(under("'schemaVersion': 3, 'scenarios': {'s': {'drawCalls': {'failure': 50}}}", only_exact),
                     LEVEL_FAILURE);
    assert_int_equal(under("'schemaVersion': 2, 'scenarios': {'s': {'drawCalls': {'failure': 30}}}", only_exact),
                     LEVEL_FAILURE);
}
