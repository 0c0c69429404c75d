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
};

struct rates {
    double failed, unsure, within, missed_by_interval, pairs;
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

static struct change run_scenario(const struct world *world, struct random *random, double slowdown, bool *failed,
                                  bool *unsure)
{
    struct arena *arena = arena_new();
    paired_metric_list metrics = {};
    for (int i = 0; i < METRICS; i++)
        *PUSH(arena, metrics) = (struct paired_metric){"metric", true};
    struct turn_order order = {{random_next(random)}};
    for (int pairs = 1; pairs <= SEQUENTIAL_MAX_PAIRS; pairs++) {
        bool old_first = sequential_old_goes_first(&order);
        FOR_EACH (paired, metrics) {
            *PUSH(arena, paired->old) = measure(world, random, 2 * pairs + !old_first);
            *PUSH(arena, paired->new) =
                measure(world, random, 2 * pairs + old_first) * (paired == metrics.items ? 1 + slowdown : 1);
        }
        if (sequential_looks_at(pairs) && sequential_look(&metrics, &(struct sequential_rule){5, world->scenarios}))
            break;
    }
    FOR_EACH (paired, metrics) {
        *failed |= paired->change.verdict == VERDICT_SLOWER;
        *unsure |= paired->change.verdict == VERDICT_UNSURE;
    }
    struct change first = metrics.items[0].change;
    first.pairs = order.pairs;
    arena_free(arena);
    return first;
}

static struct rates simulate(struct world world, struct random *random, int runs)
{
    struct rates rates = {};
    double share = 1.0 / runs;
    for (int run = 0; run < runs; run++) {
        bool failed = false, unsure = false;
        struct change first = run_scenario(&world, random, world.slowdown, &failed, &unsure);
        for (int other = 1; other < world.scenarios && !world.slowdown; other++)
            run_scenario(&world, random, 0, &failed, &unsure);
        rates.failed += share * failed;
        rates.unsure += share * (!failed && unsure);
        rates.within += share * (first.verdict == VERDICT_WITHIN);
        rates.missed_by_interval +=
            share * (100 * world.slowdown < first.low_percent || 100 * world.slowdown > first.high_percent);
        rates.pairs += share * first.pairs;
    }
    if (getenv("SHOW_RATES"))
        fprintf(stderr,
                "%-8s CV %2.0f%%, %2d scenarios, %+3.0f%%: fails %5.1f%%, unsure %5.1f%%, within %5.1f%%, interval "
                "misses %4.1f%%, %4.1f pairs\n",
                noise_names[world.noise], 100 * world.variation, world.scenarios, 100 * world.slowdown,
                100 * rates.failed, 100 * rates.unsure, 100 * rates.within, 100 * rates.missed_by_interval,
                rates.pairs);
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
        assert_true(simulate((struct world){noise, 0.05, 0.1, 1}, random, 1000).failed >= 0.95);
        assert_true(simulate((struct world){noise, 0.05, 0.1, 20}, random, 1000).failed >= 0.95);
    }
}

TEST(more_noise_makes_the_answer_unsure_and_not_wrong)
{
    for (enum noise noise = 0; noise < NOISE_KINDS; noise++) {
        struct rates rates = simulate((struct world){noise, 0.2, 0, 1}, random, 1000);
        assert_true(rates.failed <= 0.01 && rates.unsure > 0.5);
    }
}

TEST(changes_near_the_limit_are_seldom_misjudged)
{
    assert_true(simulate((struct world){GAUSSIAN, 0.05, 0.03, 1}, random, 1000).failed <= 0.05);
    struct rates at_limit = simulate((struct world){GAUSSIAN, 0.05, 0.05, 1}, random, 1000);
    assert_true(at_limit.within <= 0.07 && at_limit.missed_by_interval <= 0.1);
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
