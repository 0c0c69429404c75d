/* Simulates the whole of ab's procedure: the order, the looks and the stopping, over several scenarios and metrics. */
#include "unit.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "stats/sequential.h"

constexpr int METRICS = 3;
enum noise : int { GAUSSIAN, SKEWED, OUTLIERS, DRIFT, NOISE_KINDS };
static const char *const noise_names[] = {"Gaussian", "skewed", "outliers", "drift"};

struct world {
    enum noise noise;
    double variation, slowdown; /* of the first metric of the first scenario */
    int scenarios;
    double slow_share; /* of that metric's loads, which take twice as long */
    int max_pairs;     /* where the time runs out; 0 if it does not */
    bool work_is_equal;
    double page_deviation; /* if not 0, the pairs come from open pages, two of which differ by this much */
};

struct rates {
    double failed, unsure, suspect, within, missed_by_interval,
        pairs; /* unsure and suspect: of runs that do not fail */
};

/* `turn` counts the samples so far. */
static double measure(const struct world *world, struct random *random, int turn)
{
    double deviation = random_normal(random);
    if (world->noise == SKEWED)
        deviation = -log(1 - random_unit(random)) - 1;
    double value = 1 + world->variation * deviation;
    if (world->noise == OUTLIERS && random_unit(random) < 0.05)
        value *= 1.3 + random_unit(random);
    /* A machine that slows down in waves, and favours whoever goes second. */
    if (world->noise == DRIFT)
        value *= 1 + 0.002 * turn + 0.1 * sin(turn / 10.0) - 0.02 * (turn % 2);
    return 500 * fmax(value, 0.05);
}

/* Every simulated verdict is held to the interval that would be shown beside it. */
static void assert_agrees_with_interval(const struct change *change, bool higher_is_better)
{
    double best = higher_is_better ? 1e4 / (100 + change->high_percent) - 100 : change->low_percent,
           worst = higher_is_better ? 1e4 / (100 + change->low_percent) - 100 : change->high_percent;
    assert_true(isfinite(change->low_percent) && isfinite(change->high_percent));
    assert_true(change->low_percent <= change->percent && change->percent <= change->high_percent);
    assert_int_equal(change->verdict == VERDICT_SLOWER, best > change->limit_percent);
    assert_int_equal(change->verdict == VERDICT_WITHIN || change->verdict == VERDICT_FASTER,
                     worst <= change->limit_percent);
    assert_true(change->verdict != VERDICT_SAME_WORK || worst <= 2.05 * change->limit_percent);
}

struct outcome {
    bool failed, unsure, suspect;
};

/* The last metric is a rate, so that both directions are simulated. */
static struct change run_scenario(const struct world *world, struct random *random, struct outcome *outcome)
{
    struct arena *arena = arena_new();
    paired_metric_list metrics = {};
    for (int i = 0; i < METRICS; i++)
        *PUSH(arena, metrics) = (struct paired_metric){"metric", true, i == METRICS - 1};
    struct turn_order order = {{random_next(random)}};
    const struct sequential_rule rule = {5, world->scenarios, world->work_is_equal, world->page_deviation > 0};
    double page_factor = 1;
    for (int pairs = 1; pairs <= (world->max_pairs ? world->max_pairs : SEQUENTIAL_MAX_PAIRS); pairs++) {
        bool old_first = sequential_old_goes_first(&order);
        if (rule.is_on_open_pages && pairs % SEQUENTIAL_PAIRS_ON_A_PAGE == 1)
            page_factor = exp(world->page_deviation * random_normal(random));
        FOR_EACH (paired, metrics) {
            double old = measure(world, random, 2 * pairs + !old_first),
                   new = measure(world, random, 2 * pairs + old_first);
            if (paired == metrics.items)
                new *= page_factor * (1 + world->slowdown) * (random_unit(random) < world->slow_share ? 2 : 1);
            *PUSH(arena, paired->old) = paired->higher_is_better ? 1 / old : old;
            *PUSH(arena, paired->new) = paired->higher_is_better ? 1 / new : new;
        }
        if (sequential_looks_at(pairs) && sequential_look(&metrics, &rule))
            break;
    }
    sequential_conclude(&metrics, &rule);
    FOR_EACH (paired, metrics) {
        assert_agrees_with_interval(&paired->change, paired->higher_is_better);
        outcome->failed |= paired->change.verdict == VERDICT_SLOWER;
        outcome->unsure |= paired->change.verdict == VERDICT_UNSURE;
        outcome->suspect |= paired->change.points_past_limit;
    }
    struct change first = metrics.items[0].change;
    first.pairs = order.pairs;
    arena_free(arena);
    return first;
}

static void show(const struct world *world, const struct rates *rates)
{
    fprintf(
        stderr,
        "%-8s %s CV %2.0f%%, %2d scenarios, %+3.0f%%, %2.0f%% doubled, cap %2d: fails %5.1f%%, unsure %5.1f%%, points "
        "past %4.1f%%, within %5.1f%%, interval misses %4.1f%%, %4.1f pairs\n",
        noise_names[world->noise], world->work_is_equal ? "equal work" : "          ", 100 * world->variation,
        world->scenarios, 100 * world->slowdown, 100 * world->slow_share, world->max_pairs, 100 * rates->failed,
        100 * rates->unsure, 100 * rates->suspect, 100 * rates->within, 100 * rates->missed_by_interval, rates->pairs);
}

static struct rates simulate(struct world world, struct random *random, int runs)
{
    struct rates rates = {};
    double share = 1.0 / runs, true_percent = 100 * ((1 + world.slowdown) * exp2(world.slow_share) - 1);
    for (int run = 0; run < runs; run++) {
        struct outcome outcome = {};
        struct change first = run_scenario(&world, random, &outcome);
        for (int other = 1; other < world.scenarios && !true_percent; other++)
            run_scenario(&world, random, &outcome);
        rates.failed += share * outcome.failed;
        rates.unsure += share * (!outcome.failed && outcome.unsure);
        rates.suspect += share * (!outcome.failed && outcome.suspect);
        rates.within += share * (first.verdict == VERDICT_WITHIN);
        rates.missed_by_interval += share * (true_percent < first.low_percent || true_percent > first.high_percent);
        rates.pairs += share * first.pairs;
    }
    if (getenv("SHOW_RATES"))
        show(&world, &rates);
    return rates;
}

TEST(equivalent_builds_fail_at_most_once_in_a_hundred)
{
    for (enum noise noise = 0; noise < NOISE_KINDS; noise++) {
        assert_true(simulate((struct world){noise, 0.05, 0, 1}, random, 2000).failed <= 0.01);
        assert_true(simulate((struct world){noise, 0.05, 0, 10}, random, 300).failed <= 0.01);
    }
}

TEST(a_tenth_slower_is_caught_95_times_in_a_hundred)
{
    for (enum noise noise = 0; noise < NOISE_KINDS; noise++) {
        struct rates rates = simulate((struct world){noise, 0.05, 0.1, 1}, random, 1000);
        assert_true(rates.failed >= 0.95 && rates.pairs <= 25 && rates.missed_by_interval <= 0.05);
        assert_true(simulate((struct world){noise, 0.05, 0.1, 20}, random, 1000).failed >= 0.95);
    }
}

TEST(more_noise_makes_the_answer_unsure_and_not_wrong)
{
    for (enum noise noise = 0; noise < NOISE_KINDS; noise++) {
        struct rates rates = simulate((struct world){noise, 0.2, 0, 1}, random, 1500);
        assert_true(rates.failed <= 0.01 && rates.unsure > 0.5 && rates.suspect <= 0.015);
    }
}

TEST(a_cap_on_the_pairs_adds_no_false_alarms)
{
    static const int caps[] = {3, 4, 10, 14};
    for (size_t i = 0; i < COUNT_OF(caps); i++) {
        struct rates rates = simulate((struct world){GAUSSIAN, 0.2, 0, 1, .max_pairs = caps[i]}, random, 4000);
        assert_true(rates.failed <= 0.01 && rates.suspect <= 0.07);
    }
}

TEST(three_slow_loads_in_ten_are_caught_95_times_in_a_hundred)
{
    for (enum noise noise = 0; noise < NOISE_KINDS; noise++) {
        struct rates rates = simulate((struct world){noise, 0.05, 0, 1, .slow_share = 0.3}, random, 1000);
        assert_true(rates.failed + rates.suspect >= 0.95 && rates.failed >= (noise == OUTLIERS ? 0.92 : 0.95));
    }
    /* A quiet machine is the hard case for an early pass, and many scenarios for a failure. */
    assert_true(simulate((struct world){GAUSSIAN, 0.01, 0, 1, .slow_share = 0.3}, random, 1000).failed >= 0.95);
    assert_true(simulate((struct world){GAUSSIAN, 0.05, 0, 10, .slow_share = 0.3}, random, 1000).failed >= 0.95);
    struct rates hurried = simulate((struct world){GAUSSIAN, 0.05, 0, 1, 0.3, .max_pairs = 40}, random, 1000);
    assert_true(hurried.failed + hurried.suspect >= 0.9);
}

TEST(equal_work_shortens_the_sampling_and_keeps_the_error_rates)
{
    for (enum noise noise = 0; noise < NOISE_KINDS; noise++) {
        struct rates same = simulate((struct world){noise, 0.05, 0, 1, .work_is_equal = true}, random, 2000);
        assert_true(same.failed <= 0.01);
        assert_true(same.pairs < 0.8 * simulate((struct world){noise, 0.05, 0, 1}, random, 200).pairs);
        assert_true(simulate((struct world){noise, 0.05, 0.1, 1, .work_is_equal = true}, random, 1000).failed >= 0.98);
        struct rates uneven = simulate((struct world){noise, 0.05, 0, 1, 0.3, .work_is_equal = true}, random, 1000);
        assert_true(uneven.failed + uneven.suspect >= 0.94 && uneven.failed >= 0.92);
    }
}

TEST(open_pages_that_keep_a_speed_of_their_own_raise_no_more_false_alarms)
{
    static const double variations[] = {0.01, 0.05, 0.15};
    for (size_t i = 0; i < COUNT_OF(variations); i++) {
        struct rates same = simulate((struct world){SKEWED, variations[i], 0, 1, .page_deviation = 0.03}, random, 2000);
        assert_true(same.failed <= 0.01 && same.pairs >= SEQUENTIAL_FIRST_LOOK_ON_PAGES - 0.001);
        struct rates slower =
            simulate((struct world){SKEWED, variations[i], 0.1, 1, .page_deviation = 0.02}, random, 500);
        assert_true(slower.failed >= (variations[i] < 0.1 ? 0.99 : 0.65));
    }
}

/* The change of one metric whose old values are all 100, when sampling is cut short after these new ones. */
static struct change conclude_with(struct arena *arena, const double *values, size_t count)
{
    struct paired_metric paired = {"metric", true};
    for (size_t i = 0; i < count; i++) {
        *PUSH(arena, paired.old) = 100;
        *PUSH(arena, paired.new) = values[i];
    }
    sequential_conclude(&(paired_metric_list){&paired, 1}, &(struct sequential_rule){5, 1});
    return paired.change;
}

TEST(few_pairs_give_the_verdict_that_they_support)
{
    struct change tripled = conclude_with(arena, (double[]){240, 290, 340, 380}, 4);
    assert_int_equal(tripled.verdict, VERDICT_SLOWER);
    assert_false(tripled.in_some_loads);
    assert_int_equal(conclude_with(arena, (double[]){100, 101, 99, 100}, 4).verdict, VERDICT_WITHIN);

    struct change uneven = conclude_with(arena, (double[]){100, 100, 200, 100, 100, 200, 100, 100, 200, 100}, 10);
    assert_int_equal(uneven.verdict, VERDICT_UNSURE);
    assert_true(uneven.points_past_limit && uneven.in_some_loads);

    struct change stalled = conclude_with(arena, (double[]){100, 101, 99, 100, 100, 220, 100, 99, 101, 100}, 10);
    assert_int_equal(stalled.verdict, VERDICT_UNSURE);
    assert_false(stalled.points_past_limit);
}

TEST(changes_near_the_limit_are_seldom_misjudged)
{
    assert_true(simulate((struct world){GAUSSIAN, 0.05, 0.03, 1}, random, 1000).failed <= 0.05);
    struct rates at_limit = simulate((struct world){GAUSSIAN, 0.05, 0.05, 1}, random, 1000);
    assert_true(at_limit.within <= 0.07 && at_limit.failed <= 0.2);
    assert_true(simulate((struct world){GAUSSIAN, 0.05, 0.07, 1}, random, 1000).failed >= 0.75);
}

TEST(each_block_of_two_pairs_has_both_orders)
{
    struct turn_order order = {*random};
    int old_opens = 0;
    for (int block = 0; block < 100; block++) {
        bool first = sequential_old_goes_first(&order);
        assert_true(first != sequential_old_goes_first(&order));
        old_opens += first;
    }
    assert_in_range(old_opens, 30, 70);
}
