#include "stats/sequential.h"

#include <math.h>

#include "stats/describe.h"
#include "stats/student.h"

static const int looks[] = {6, 8, 10, 12, 16, 20, 28, 40, 56, SEQUENTIAL_MAX_PAIRS};
/* One more look is made if a cap ends the sampling between two of these. */
constexpr int LOOK_COUNT = COUNT_OF(looks) + 1;
constexpr int LEAST_PAIRS = 3;

constexpr double TRIMMED_SHARE = 0.15;
/* Each tail at each look. Over all looks the interval then misses on either side about one time in twenty. */
constexpr double INTERVAL_TAIL = 0.01;
/* "Slower" also needs this much evidence that the change is past the limit, or permitted changes would be condemned. */
constexpr double PAST_LIMIT_TAIL = 0.1;
constexpr double MISS_RATE = 0.05;

struct estimate {
    double centre, error;
    int degrees;
};

bool sequential_looks_at(int pairs)
{
    for (size_t i = 0; i < COUNT_OF(looks); i++)
        if (looks[i] == pairs)
            return true;
    return false;
}

bool sequential_old_goes_first(struct turn_order *order)
{
    return order->old_first = order->pairs++ % 2 ? !order->old_first : random_next(&order->random) & 1;
}

/* The trimmed mean with Tukey and McLaughlin's error: one stalled load neither decides nor blurs the verdict. */
static struct estimate estimate_of(double *values, size_t count)
{
    stats_sort(values, count);
    size_t cut = (size_t)(TRIMMED_SHARE * (double)count), kept = count - 2 * cut;
    double sum = 0, squares = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += values[i];
    double lowest = values[cut], highest = values[count - 1 - cut];
    double clamped_mean = (sum + (double)cut * (lowest + highest)) / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(highest, fmax(lowest, values[i])) - clamped_mean, 2);
    return (struct estimate){sum / (double)kept, sqrt(squares / (double)(kept * (kept - 1))), (int)kept - 1};
}

static double percent_of(double log_ratio)
{
    return 100 * expm1(log_ratio);
}

/* Keeps the logarithm of a time of 0 finite. A page's clock has steps of about a hundredth of its floor. */
static double positive(const struct paired_metric *paired, double value)
{
    return fmax(value, fmax(1e-9, paired->floor / 100));
}

double sequential_limit(const struct paired_metric *paired, const struct sequential_rule *rule)
{
    return fmax(rule->limit_percent, 100 * paired->floor / positive(paired, stats_median(&paired->old)));
}

/* `alarm_tail` is the chance, at this look, of calling equivalent builds different. */
static void judge(struct paired_metric *paired, const struct sequential_rule *rule, double alarm_tail)
{
    size_t count = paired->old.count;
    struct change *change = &paired->change;
    *change = (struct change){
        paired->name,   NAN,          NAN, NAN, NAN, NAN, sequential_limit(paired, rule), NAN, (int)count,
        VERDICT_UNSURE, paired->gated};
    if (count < LEAST_PAIRS)
        return;
    double ratios[SEQUENTIAL_MAX_PAIRS];
    for (size_t i = 0; i < count; i++)
        ratios[i] = log(positive(paired, paired->new.items[i]) / positive(paired, paired->old.items[i]));
    struct estimate estimate = estimate_of(ratios, count);
    double margin = student_quantile(INTERVAL_TAIL, estimate.degrees) * estimate.error;
    change->percent = percent_of(estimate.centre);
    change->low_percent = percent_of(estimate.centre - margin);
    change->high_percent = percent_of(estimate.centre + margin);

    double worse = paired->higher_is_better ? -estimate.centre : estimate.centre,
           limit = log1p(change->limit_percent / 100);
    double threshold = fmax(student_quantile(alarm_tail, estimate.degrees) * estimate.error,
                            limit + student_quantile(PAST_LIMIT_TAIL, estimate.degrees) * estimate.error);
    if (worse > threshold)
        change->verdict = VERDICT_SLOWER;
    else if (worse + margin <= limit)
        change->verdict = worse + margin < 0 && worse < -limit ? VERDICT_FASTER : VERDICT_WITHIN;
    else
        change->detectable_percent =
            percent_of(threshold + student_quantile(MISS_RATE, estimate.degrees) * estimate.error);
}

/* Bonferroni's bound over scenarios, gated metrics and looks. It holds however they are correlated. Half is kept in
 * reserve, because far out in its tails a trimmed mean of few pairs follows Student's distribution only roughly. */
static double alarm_tail_of(const paired_metric_list *metrics, const struct sequential_rule *rule)
{
    double gated = 0;
    FOR_EACH (paired, *metrics)
        gated += paired->gated;
    return SEQUENTIAL_FALSE_ALARM_RATE / 2 / rule->scenario_count / fmax(1, gated) / LOOK_COUNT;
}

bool sequential_look(paired_metric_list *metrics, const struct sequential_rule *rule)
{
    bool slower = false, unsure = false;
    FOR_EACH (paired, *metrics) {
        if (!paired->gated)
            continue;
        if (paired->change.verdict == VERDICT_NONE || paired->change.verdict == VERDICT_UNSURE)
            judge(paired, rule, alarm_tail_of(metrics, rule));
        slower |= paired->change.verdict == VERDICT_SLOWER;
        unsure |= paired->change.verdict == VERDICT_UNSURE;
    }
    return slower || !unsure;
}

void sequential_conclude(paired_metric_list *metrics, const struct sequential_rule *rule)
{
    FOR_EACH (paired, *metrics)
        if (!paired->gated)
            judge(paired, rule, alarm_tail_of(metrics, rule));
}
