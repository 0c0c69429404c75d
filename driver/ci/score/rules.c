#include "ci/score/rules.h"

#include <fnmatch.h>
#include <math.h>

#include "base/redact.h"
#include "base/text.h"
#include "stats/wilson.h"

constexpr int MAX_LISTED_TESTS = 20;
constexpr int MAX_NAME_BYTES = 300;
constexpr int PASS_MARK = 90;
constexpr int TARGET_PASS_MARK = 75;

/* So that a value which is exactly at a limit is not pushed over it by the arithmetic. */
static double exact(double value)
{
    return round(value * 1e9) / 1e9;
}

static const struct {
    double weight, least_rate, least_bound;
} rules[CATEGORY_COUNT] = {
    [CATEGORY_CORE] = {0.50, 95, 93},
    [CATEGORY_REGRESSION] = {0.30, 100, 0},
    [CATEGORY_FUNCTIONALITY] = {0.12, 80, 75},
    [CATEGORY_ERROR] = {0.08, 90, 85},
};

struct behavioral *score_new_behavioral(struct arena *arena, int confidence)
{
    struct behavioral *behavioral = NEW(arena, struct behavioral);
    behavioral->confidence = confidence;
    for (int i = 0; i < CATEGORY_COUNT; i++)
        PUSH(arena, behavioral->categories)->name = category_names[i];
    return behavioral;
}

/* What did not pass may be a whole group, so a pattern for that group's tests takes it too. */
static enum category category_of(struct arena *arena, const struct suite *suite, const struct test_record *record,
                                 bool *used)
{
    const char *as_group = record->status == STATUS_PASSED ? nullptr : arena_printf(arena, "%s > ", record->name);
    FOR_EACH (pattern, suite->patterns) {
        if (fnmatch(pattern->pattern, record->name, 0) == 0 ||
            (as_group && fnmatch(pattern->pattern, as_group, 0) == 0)) {
            used[pattern - suite->patterns.items] = true;
            return pattern->category;
        }
    }
    return suite->category;
}

bool score_count_tests(struct arena *arena, struct behavioral *behavioral, const struct suite *suite,
                       const test_records *records, struct error *error)
{
    bool *used = NEW_ARRAY(arena, bool, suite->patterns.count);
    if (records->count < (size_t)suite->min_tests)
        return fail(error, ERROR_SUBJECT, "it has %zu tests, and needs at least %d", records->count, suite->min_tests);
    FOR_EACH (record, *records) {
        enum category index = category_of(arena, suite, record, used);
        if (index == CATEGORY_NONE)
            return fail(error, ERROR_SUBJECT, "the test \"%s\" has no category", record->name);
        struct category_score *category = &behavioral->categories.items[index];
        category->total++;
        category->passed += record->status == STATUS_PASSED;
        if (record->status != STATUS_PASSED && category->not_passed.count < MAX_LISTED_TESTS)
            *PUSH(arena, category->not_passed) =
                redact_clip(arena, redact_text(arena, nullptr, record->name), MAX_NAME_BYTES);
    }
    FOR_EACH (pattern, suite->patterns)
        if (!used[pattern - suite->patterns.items])
            return fail(error, ERROR_SUBJECT, "the pattern \"%s\" takes no test", pattern->pattern);
    return true;
}

void score_behavioral(struct arena *arena, struct score *score, struct behavioral *behavioral)
{
    double z = behavioral->confidence == 99 ? 2.576 : 1.96;
    struct category_score *categories = behavioral->categories.items;
    bool sized = true;
    for (int i = 0; i < CATEGORY_COUNT; i++) {
        double least = fmax(1, ceil(z * z * rules[i].least_bound / (100 - rules[i].least_bound)));
        if (categories[i].total < least)
            checklist_add(arena, &score->checklist, category_names[i], STATUS_FAILED,
                          "it has %d tests, and needs at least %.0f", categories[i].total, least);
        sized &= categories[i].total >= least;
    }
    for (int i = 0; sized && i < CATEGORY_COUNT; i++) {
        struct category_score *category = &categories[i];
        category->pass_rate = exact(100.0 * category->passed / category->total);
        category->wilson_lower = exact(100 * wilson_lower_bound((size_t)category->passed, (size_t)category->total, z));
        behavioral->score = exact(behavioral->score + rules[i].weight * category->pass_rate);
        checklist_check(arena, &score->checklist, category->name,
                        category->pass_rate >= rules[i].least_rate && category->wilson_lower >= rules[i].least_bound,
                        "%d of %d passed: %.4g%% (at least %g), with a lower bound of %.4g%% (at least %g)",
                        category->passed, category->total, category->pass_rate, rules[i].least_rate,
                        category->wilson_lower, rules[i].least_bound);
    }
    score->behavioral = sized ? behavioral : nullptr;
}

static double percent_change(double old, double new)
{
    return new == old ? 0 : exact(100 * (new - old) / fabs(old));
}

static void note_regression(struct arena *arena, struct score *score, struct regression regression, double worse,
                            double medium, double high)
{
    regression.severity = worse > high ? SEVERITY_HIGH : SEVERITY_MEDIUM;
    if (worse > medium)
        *PUSH(arena, score->regressions) = regression;
}

static const struct target_score *find_target(const struct performance *performance, const struct target_score *like)
{
    FOR_EACH (scored, performance->targets)
        if (text_equal(scored->metric, like->metric) && scored->target.unit == like->target.unit)
            return scored;
    return nullptr;
}

static void score_target(struct arena *arena, struct score *score, struct target_score *scored,
                         const struct score *baseline)
{
    const struct score_target *target = &scored->target;
    const struct target_score *old = baseline ? find_target(baseline->performance, scored) : nullptr;
    scored->baseline_mean = old ? old->mean : NAN;
    if (baseline && !old)
        checklist_add(arena, &score->checklist, target->name, STATUS_SKIPPED, "the baseline does not have it");
    double worse = percent_change(scored->baseline_mean, scored->mean) * (target->unit == UNIT_OPS ? -1 : 1);
    bool steady = scored->variation_percent <= target->max_variation_percent,
         within = !(scored->mean > target->max_mean || scored->mean < target->min_mean);
    scored->score = worse > 10 ? 0 : fmax(0, 50 * steady + 50 * within - 25 * (worse > 5));
    note_regression(arena, score, (struct regression){target->name, .baseline = scored->baseline_mean, scored->mean},
                    worse, 5, 10);
    checklist_check(arena, &score->checklist, target->name, scored->score >= TARGET_PASS_MARK,
                    "%g points: a mean of %.4g %s, %s its bounds, and a CV of %.3g%% (at most %g)%s", scored->score,
                    scored->mean, score_unit_names[target->unit], within ? "within" : "outside",
                    scored->variation_percent, target->max_variation_percent,
                    worse > 5 ? arena_printf(arena, "; %.3g%% worse than the baseline", worse) : "");
}

void score_performance(struct arena *arena, struct score *score, struct performance *performance,
                       const struct score *baseline)
{
    double weights = 0, sum = 0;
    FOR_EACH (scored, performance->targets) {
        score_target(arena, score, scored, baseline);
        weights += scored->target.weight;
        sum += scored->target.weight * scored->score;
    }
    for (size_t i = 0; baseline && i < baseline->performance->targets.count; i++)
        if (!find_target(performance, &baseline->performance->targets.items[i]))
            checklist_add(arena, &score->checklist, baseline->performance->targets.items[i].metric, STATUS_SKIPPED,
                          "the baseline has this target, and the plan does not");
    performance->score = exact(sum / weights);
    checklist_check(arena, &score->checklist, "performance", performance->score >= PASS_MARK, "%.4g (at least %d)",
                    performance->score, PASS_MARK);
    score->performance = performance;
}

static void describe_code(const struct code_facts *facts, struct quality *quality)
{
    double lines = 0, duplicated = 0, count = (double)facts->functions.count;
    FOR_EACH (function, facts->functions) {
        quality->mean_complexity += function->complexity;
        quality->maintainability += function->maintainability;
        if (function->complexity > quality->max_complexity) {
            quality->max_complexity = function->complexity;
            quality->most_complex = function->name;
        }
    }
    FOR_EACH (file, facts->files) {
        lines += file->lines;
        duplicated += file->duplicated_lines;
    }
    quality->mean_complexity = exact(quality->mean_complexity / count);
    quality->maintainability = exact(quality->maintainability / count);
    quality->duplication = exact(100 * duplicated / lines);
}

static int grade(bool middling, bool poor)
{
    return poor ? 50 : middling ? 75 : 100;
}

void score_quality(struct arena *arena, struct score *score, const struct code_facts *facts, double coverage,
                   struct provenance provenance)
{
    struct quality q = {.provenance = provenance, .coverage = exact(coverage)};
    struct checklist *checklist = &score->checklist;
    describe_code(facts, &q);
    if (isnan(q.mean_complexity) || isnan(q.duplication)) {
        checklist_add(arena, checklist, "quality", STATUS_FAILED, "the code's collectors gave no %s",
                      isnan(q.duplication) ? "file with lines" : "function");
        return;
    }
    q.complexity_score =
        grade(q.mean_complexity > 3 || q.max_complexity > 5, q.mean_complexity > 5 || q.max_complexity > 10);
    q.duplication_score = grade(q.duplication > 10, q.duplication > 15);
    q.coverage_score = grade(q.coverage < 80, q.coverage < 70);
    q.maintainability_score = grade(q.maintainability < 70, q.maintainability < 65);
    q.score = exact(0.35 * q.complexity_score + 0.20 * q.duplication_score + 0.25 * q.coverage_score +
                    0.20 * q.maintainability_score);
    checklist_check(arena, checklist, "complexity", q.max_complexity <= 8, "a mean of %.3g, and %g (at most 8) in %s",
                    q.mean_complexity, q.max_complexity, q.most_complex);
    checklist_check(arena, checklist, "duplication", q.duplication < 15, "%.3g%% (below 15)", q.duplication);
    checklist_check(arena, checklist, "coverage", q.coverage >= 70, "%.3g%% (at least 70)", q.coverage);
    checklist_check(arena, checklist, "maintainability", q.maintainability >= 50, "%.3g (at least 50)",
                    q.maintainability);
    score->quality = arena_copy(arena, &q, sizeof q);
}

static void find_regressions(struct arena *arena, struct score *score, const struct score *baseline)
{
    const struct quality *old = baseline->quality, *new = score->quality;
    note_regression(arena, score,
                    (struct regression){"mean_complexity", .baseline = old->mean_complexity, new->mean_complexity},
                    percent_change(old->mean_complexity, new->mean_complexity), 10, 15);
    note_regression(arena, score, (struct regression){"duplication", .baseline = old->duplication, new->duplication},
                    exact(new->duplication - old->duplication), 2, 5);
    const struct category_score *before = FIND(baseline->behavioral->categories, category_names[CATEGORY_REGRESSION]);
    double rate = score->behavioral->categories.items[CATEGORY_REGRESSION].pass_rate;
    if (before && before->pass_rate == 100)
        note_regression(arena, score, (struct regression){before->name, .baseline = 100, rate}, 100 - rate, 0, 0);
}

void score_conclude(struct arena *arena, struct score *score, const struct score *baseline)
{
    if (!score->behavioral || !score->performance || !score->quality)
        return;
    if (baseline)
        find_regressions(arena, score, baseline);
    FOR_EACH (regression, score->regressions)
        if (regression->severity == SEVERITY_HIGH)
            checklist_add(arena, &score->checklist, regression->metric, STATUS_FAILED,
                          "a high regression, from %.4g to %.4g", regression->baseline, regression->current);
    double parts[] = {round(score->behavioral->score), round(score->performance->score), round(score->quality->score)};
    score->combined = (40 * parts[0] + 35 * parts[1] + 25 * parts[2]) / 100;
    checklist_check(arena, &score->checklist, "combined", score->combined >= PASS_MARK,
                    "%g (at least %d), of behaviour %g, performance %g and quality %g", score->combined, PASS_MARK,
                    parts[0], parts[1], parts[2]);
}
