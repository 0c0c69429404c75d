#include "tests/unit/unit.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "ci/score/junit.h"
#include "ci/score/rules.h"
#include "ci/score/tap.h"
#include "stats/wilson.h"

TEST(wilson_bounds_solve_their_equation)
{
    for (int round = 0; round < 1000; round++) {
        size_t trials = 1 + random_below(random, 5000), successes = random_below(random, trials + 1);
        double bound = wilson_lower_bound(successes, trials, 1.96), share = (double)successes / (double)trials;
        assert_true(bound >= 0 && bound <= share + 1e-12);
        assert_true(fabs(share - bound - 1.96 * sqrt(bound * (1 - bound) / (double)trials)) < 1e-8);
    }
    assert_true(wilson_lower_bound(51, 51, 1.96) < 0.93 && wilson_lower_bound(52, 52, 1.96) >= 0.93);
}

/* Everything else about the package is perfect. */
struct package {
    enum category category;
    int total, passed;
    double mean, variation, mean_complexity, max_complexity, duplication, coverage, maintainability;
    enum score_unit unit;
};

static const struct package perfect = {CATEGORY_CORE, 1000, 1000, 100, 1, 2, 2, 0, 100, 100};

static struct score *score_of(struct arena *arena, struct package package, const struct score *baseline)
{
    struct score *score = NEW(arena, struct score);
    struct behavioral *behavioral = score_new_behavioral(arena, 95);
    FOR_EACH (category, behavioral->categories)
        category->total = category->passed = 1000;
    behavioral->categories.items[package.category].total = package.total;
    behavioral->categories.items[package.category].passed = package.passed;
    score_behavioral(arena, score, behavioral);
    struct performance *performance = NEW(arena, struct performance);
    *PUSH(arena, performance->targets) =
        (struct target_score){{"m", package.unit, 200, 50, 20, 1}, 30, package.mean, package.variation};
    score_performance(arena, score, performance, baseline);
    struct code_facts facts = {};
    *PUSH(arena, facts.functions) = (struct function_facts){"worst", package.max_complexity, package.maintainability};
    for (int i = 0; i < 10; i++)
        *PUSH(arena, facts.functions) = (struct function_facts){
            "other", (11 * package.mean_complexity - package.max_complexity) / 10, package.maintainability};
    *PUSH(arena, facts.files) = (struct file_facts){"file", 1000, (int)lround(package.duplication * 10)};
    score_quality(arena, score, &facts, package.coverage, (struct provenance){"test", true});
    score_conclude(arena, score, baseline);
    return score;
}

#define WITH(...)                                                                                                      \
    ({                                                                                                                 \
        struct package p = perfect;                                                                                    \
        __VA_ARGS__;                                                                                                   \
        score_of(arena, p, baseline);                                                                                  \
    })
#define ASSERT_SCORES(scored, expected, passes)                                                                        \
    do {                                                                                                               \
        const struct score *found = scored;                                                                            \
        assert_float_equal(found->combined, expected, 1e-4);                                                           \
        assert_int_equal(found->checklist.status, (passes) ? STATUS_PASSED : STATUS_FAILED);                           \
    } while (0)

TEST(each_category_holds_at_its_limits)
{
    const struct score *baseline = nullptr;
    ASSERT_SCORES(WITH(p.passed = 950), 99.2, true);
    ASSERT_SCORES(WITH(p.passed = 949), 98.8, false);
    ASSERT_SCORES(WITH(p.total = 100, p.passed = 97), 99.6, false); /* by its bound alone */
    ASSERT_SCORES(WITH(p.category = CATEGORY_REGRESSION, p.passed = 999), 100, false);
    ASSERT_SCORES(WITH(p.category = CATEGORY_FUNCTIONALITY, p.passed = 800), 99.2, true);
    ASSERT_SCORES(WITH(p.category = CATEGORY_FUNCTIONALITY, p.passed = 799), 99.2, false);
    ASSERT_SCORES(WITH(p.category = CATEGORY_FUNCTIONALITY, p.total = 50, p.passed = 40), 99.2, false);
    ASSERT_SCORES(WITH(p.category = CATEGORY_ERROR, p.passed = 900), 99.6, true);
    ASSERT_SCORES(WITH(p.category = CATEGORY_ERROR, p.passed = 899), 99.6, false);
    ASSERT_SCORES(WITH(p.category = CATEGORY_ERROR, p.total = 50, p.passed = 45), 99.6, false);
}

TEST(each_quality_part_holds_at_its_limits)
{
    const struct score *baseline = nullptr;
    ASSERT_SCORES(
        WITH(p.mean_complexity = 3, p.max_complexity = 5, p.duplication = 10, p.coverage = 80, p.maintainability = 70),
        100, true);
    ASSERT_SCORES(WITH(p.mean_complexity = 3.1, p.max_complexity = 4), 97.75, true);
    ASSERT_SCORES(WITH(p.max_complexity = 8), 97.75, true);
    ASSERT_SCORES(WITH(p.max_complexity = 9), 97.75, false);
    ASSERT_SCORES(WITH(p.max_complexity = 11), 95.75, false);
    ASSERT_SCORES(WITH(p.duplication = 14.9), 98.75, true);
    ASSERT_SCORES(WITH(p.duplication = 15), 98.75, false);
    ASSERT_SCORES(WITH(p.duplication = 15.1), 97.5, false);
    ASSERT_SCORES(WITH(p.coverage = 70), 98.5, true);
    ASSERT_SCORES(WITH(p.coverage = 69.9), 97, false);
    ASSERT_SCORES(WITH(p.maintainability = 65), 98.75, true);
    ASSERT_SCORES(WITH(p.maintainability = 50), 97.5, true);
    ASSERT_SCORES(WITH(p.maintainability = 49.9), 97.5, false);
    /* Every gate holds in these two, and only the sum decides. */
    ASSERT_SCORES(
        WITH(p.mean_complexity = p.max_complexity = 6, p.duplication = 11, p.coverage = 75, p.maintainability = 60),
        90.25, true);
    ASSERT_SCORES(WITH(p.mean_complexity = p.max_complexity = 6, p.duplication = 11, p.coverage = 75,
                       p.maintainability = 60, p.passed = 980),
                  89.85, false);
}

TEST(targets_and_regressions_hold_at_their_limits)
{
    const struct score *baseline = nullptr;
    ASSERT_SCORES(WITH(p.mean = 200, p.variation = 20), 100, true);
    ASSERT_SCORES(WITH(p.variation = 20.1), 82.5, false);
    ASSERT_SCORES(WITH(p.mean = 201), 82.5, false);
    ASSERT_SCORES(WITH(p.mean = 49, p.variation = 21), 65, false);
    baseline = score_of(arena, perfect, nullptr);
    ASSERT_SCORES(WITH(p.mean = 105), 100, true);
    ASSERT_SCORES(WITH(p.mean = 110), 91.25, false);
    ASSERT_SCORES(WITH(p.mean = 110.1), 65, false);
    assert_int_equal(WITH(p.mean_complexity = p.max_complexity = 2.2, p.duplication = 2)->regressions.count, 0);
    const struct score *medium = WITH(p.mean_complexity = p.max_complexity = 2.3, p.duplication = 5);
    assert_int_equal(medium->regressions.count, 2);
    ASSERT_SCORES(medium, 100, true);
    ASSERT_SCORES(WITH(p.mean_complexity = p.max_complexity = 2.31), 100, false);
    ASSERT_SCORES(WITH(p.duplication = 5.1), 100, false);
    assert_int_equal(WITH(p.category = CATEGORY_REGRESSION, p.passed = 999)->regressions.items[0].severity,
                     SEVERITY_HIGH);
    baseline = WITH(p.unit = UNIT_OPS);
    ASSERT_SCORES(WITH(p.unit = UNIT_OPS, p.mean = 150), 100, true);
    ASSERT_SCORES(WITH(p.unit = UNIT_OPS, p.mean = 89), 65, false);
}

struct written {
    struct buffer tap, xml;
    size_t total, passed;
};

/* Writes the same random tests in both formats. Returns whether none failed. */
static bool write_group(struct random *random, int depth, struct written *out)
{
    bool all = true;
    size_t count = 1 + random_below(random, 4);
    for (size_t i = 1; i <= count; i++) {
        size_t kind = random_below(random, depth < 4 ? 4 : 3); /* passes, fails, is skipped, is a group */
        bool ok = kind != 1;
        buffer_puts(&out->xml, kind == 3 ? "<testsuite name='g'>" : "<testcase name='t'>");
        if (kind == 3)
            ok = write_group(random, depth + 1, out);
        buffer_puts(&out->xml, (const char *[]){"</testcase>", "<error/></testcase>", "<skipped/></testcase>",
                                                "</testsuite>"}[kind]);
        buffer_printf(&out->tap, "%*s%sok %zu - t%s\r\n", depth * 4, "", ok ? "" : "not ", i,
                      kind == 2 ? " # SKIP why" : "");
        out->total += kind != 3;
        out->passed += kind == 0;
        all &= ok;
    }
    buffer_printf(&out->tap, "%*s1..%zu\n", depth * 4, "", count);
    return all;
}

TEST(random_suites_are_counted_whole_and_refused_when_cut)
{
    for (int round = 0; round < 300; round++) {
        struct written out = {};
        struct error error;
        write_group(random, 0, &out);
        char *tap = buffer_finish(&out.tap, arena),
             *xml = arena_printf(arena, "<testsuites>%s</testsuites>", buffer_finish(&out.xml, arena));
        test_records records = {};
        assert_false(tap_read(arena, "t", arena_strndup(arena, tap, random_below(random, strlen(tap) - 1)),
                              &(test_records){}, &error));
        assert_false(junit_read(arena, "x", (struct bytes){(unsigned char *)xml, random_below(random, strlen(xml))},
                                &(test_records){}, &error));
        assert_true(tap_read(arena, "t", tap, &records, &error));
        assert_true(junit_read(arena, "x", (struct bytes){(unsigned char *)xml, strlen(xml)}, &records, &error));
        size_t passed = 0;
        FOR_EACH (record, records)
            passed += record->status == STATUS_PASSED;
        assert_int_equal(records.count, 2 * out.total);
        assert_int_equal(passed, 2 * out.passed);
    }
}

TEST(moments_are_read_in_each_form)
{
    static const char *const same[] = {"2020-02-03", "2020-02-03T00:00:00Z", "2020-02-03T01:30:00.25+01:30",
                                       "2020-02-02T19:00:00-0500", "Mon, 03 Feb 2020 00:00:00 GMT"};
    static const char *const wrong[] = {"", "2020-02-30", "2020-13-01", "2020-02-03 soon", "yesterday", nullptr};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_true(clock_parse(same[i]) == 1580688000);
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_true(isnan(clock_parse(wrong[i])));
}
