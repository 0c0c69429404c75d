#include "stats/sequential.h"

#include <math.h>

#include "stats/describe.h"
#include "stats/student.h"

/* Two estimates of a change are followed. TYPICAL leaves out the extreme pairs, so that a stalled load does not blur
 * it. OVERALL leaves out nothing, and so sees a slowdown that only some loads have. */
enum view : int { TYPICAL, OVERALL, VIEW_COUNT };
static const double trimmed_shares[VIEW_COUNT] = {0.15, 0};

/* The false alarms that each look may spend on each view, in hundredths of all. An uneven slowdown cannot be shown in
 * few pairs, so the early looks spend nothing on it. Some are kept back, because far out in its tails a trimmed mean
 * of few pairs follows Student's distribution only roughly. */
static const struct look {
    int pairs, shares[VIEW_COUNT];
} looks[] = {
    {6, {8, 0}},  {8, {8, 0}},  {10, {7, 0}}, {12, {6, 0}}, {16, {5, 0}},
    {20, {4, 0}}, {28, {3, 3}}, {40, {2, 8}}, {56, {2, 7}}, {SEQUENTIAL_MAX_PAIRS, {1, 24}},
};

constexpr int LEAST_PAIRS = 3;
/* If three loads in ten are slow, ten loads miss them all 3 times in 100, and eight 6 times. */
constexpr int LEAST_PAIRS_TO_PASS = 10;

/* What the interval leaves out at each look: beyond its worse end, and at most beyond its better end. */
constexpr double WORSE_TAIL = 0.01;
constexpr double BETTER_TAIL = 0.05;
/* A pass also needs the overall estimate to be this likely to lie under the limit. */
constexpr double OVERALL_PASS_TAIL = 0.25;
/* How often the samples of equivalent builds may point past the limit, in a whole run of up to ten pairs. */
constexpr double SUSPICION_RATE = 0.05;
constexpr double MISS_RATE = 0.05;
/* With equal work, it is enough that the interval is under this many limits, and the estimate as far under one. */
constexpr double SAME_WORK_FACTOR = 2;

/* Two open pages of one build are taken to differ by this much for as long as they live. More pairs do not shrink that;
 * only more pages do. */
constexpr double PAGE_DEVIATION = 0.02;

/* Of the logarithm of the ratio, signed so that more is worse. */
struct estimate {
    double centre, error;
    int degrees;
};

bool sequential_looks_at(int pairs)
{
    for (size_t i = 0; i < COUNT_OF(looks); i++)
        if (looks[i].pairs == pairs)
            return true;
    return false;
}

bool sequential_old_goes_first(struct turn_order *order)
{
    return order->old_first = order->pairs++ % 2 ? !order->old_first : random_next(&order->random) & 1;
}

/* The trimmed mean of sorted values, with Tukey and McLaughlin's error. */
static struct estimate estimate_of(const double *values, size_t count, double trimmed_share)
{
    size_t cut = (size_t)(trimmed_share * (double)count), kept = count - 2 * cut;
    double sum = 0, squares = 0;
    for (size_t i = cut; i < count - cut; i++)
        sum += values[i];
    double lowest = values[cut], highest = values[count - 1 - cut];
    double clamped_mean = (sum + (double)cut * (lowest + highest)) / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += pow(fmin(highest, fmax(lowest, values[i])) - clamped_mean, 2);
    return (struct estimate){sum / (double)kept, sqrt(squares / (double)(kept * (kept - 1))), (int)kept - 1};
}

static double margin_of(const struct estimate *estimate, double tail)
{
    return student_quantile(tail, estimate->degrees) * estimate->error;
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
    return fmax(fmax(rule->limit_percent, paired->least_percent),
                100 * paired->floor / positive(paired, stats_median(&paired->old)));
}

/* The false alarms that this look may spend. The first gets those of any that are skipped, and the last all that the
 * earlier ones left. */
static double alarm_rate(enum view view, int pairs, bool is_last, int first_look)
{
    int share = 0;
    for (size_t i = 0; i < COUNT_OF(looks); i++) {
        int at = looks[i].pairs > first_look ? looks[i].pairs : first_look;
        if (is_last ? at >= pairs : at == pairs)
            share += looks[i].shares[view];
    }
    return SEQUENTIAL_FALSE_ALARM_RATE * share / 100;
}

static int first_look_of(const struct sequential_rule *rule)
{
    return rule->is_on_open_pages ? SEQUENTIAL_FIRST_LOOK_ON_PAGES : 0;
}

/* What one view makes of the pairs. */
struct reading {
    struct estimate estimate;
    double better_end, worse_end;
    bool suspect;
};

/* What a look knows besides a metric's pairs. */
struct occasion {
    const struct sequential_rule *rule;
    /* The gated metrics of all scenarios. Rates are divided among them, which holds however they are correlated. */
    double comparisons;
    bool is_last;
};

/* The better end is past the limit exactly when the change is both likely to be past it, and beyond doubt not zero. */
static struct reading read_view(const double *ratios, size_t count, enum view view, double limit,
                                const struct occasion *occasion)
{
    struct estimate estimate = estimate_of(ratios, count, trimmed_shares[view]);
    if (occasion->rule->is_on_open_pages)
        estimate.error = hypot(estimate.error, PAGE_DEVIATION / sqrt(ceil((double)count / SEQUENTIAL_PAIRS_ON_A_PAGE)));
    double alarm_tail =
        alarm_rate(view, (int)count, occasion->is_last, first_look_of(occasion->rule)) / occasion->comparisons;
    double doubt = alarm_tail > 0 ? margin_of(&estimate, alarm_tail) : INFINITY;
    double suspicion_tail = SUSPICION_RATE * fmin(1, LEAST_PAIRS_TO_PASS / (double)count) / occasion->comparisons;
    return (struct reading){estimate, estimate.centre - fmax(doubt - limit, margin_of(&estimate, BETTER_TAIL)),
                            estimate.centre + margin_of(&estimate, WORSE_TAIL),
                            estimate.centre > fmax(limit, margin_of(&estimate, suspicion_tail))};
}

/* The typical view, unless the overall one has worse news. */
static enum view telling_view(const struct reading readings[VIEW_COUNT], double limit, bool work_is_equal)
{
    const struct reading *typical = &readings[TYPICAL], *overall = &readings[OVERALL];
    if (typical->better_end > limit)
        return TYPICAL;
    bool forbids_pass = typical->worse_end <= (work_is_equal ? SAME_WORK_FACTOR : 1) * limit &&
                        overall->estimate.centre + margin_of(&overall->estimate, OVERALL_PASS_TAIL) > limit;
    return overall->better_end > limit || forbids_pass || overall->suspect > typical->suspect ? OVERALL : TYPICAL;
}

/* The interval alone decides, so the two cannot disagree. */
static enum verdict verdict_of(const struct reading *reading, double limit, bool work_is_equal)
{
    if (reading->better_end > limit)
        return VERDICT_SLOWER;
    if (reading->worse_end > limit)
        return work_is_equal && reading->worse_end <= SAME_WORK_FACTOR * limit &&
                       reading->estimate.centre <= limit / SAME_WORK_FACTOR
                   ? VERDICT_SAME_WORK
                   : VERDICT_UNSURE;
    return reading->worse_end < 0 && reading->estimate.centre < -limit ? VERDICT_FASTER : VERDICT_WITHIN;
}

static struct change change_of(const struct paired_metric *paired, const struct occasion *occasion)
{
    size_t count = paired->old.count;
    struct change change = {
        paired->name,   NAN,          NAN, NAN, NAN, NAN, sequential_limit(paired, occasion->rule), NAN, (int)count,
        VERDICT_UNSURE, paired->gated};
    if (count < LEAST_PAIRS)
        return change;
    double ratios[SEQUENTIAL_MAX_PAIRS], sign = paired->higher_is_better ? -1 : 1;
    double limit = log1p(change.limit_percent / 100);
    for (size_t i = 0; i < count; i++)
        ratios[i] = sign * log(positive(paired, paired->new.items[i]) / positive(paired, paired->old.items[i]));
    stats_sort(ratios, count);
    const struct reading readings[] = {read_view(ratios, count, TYPICAL, limit, occasion),
                                       read_view(ratios, count, OVERALL, limit, occasion)};
    const struct reading *shown = &readings[telling_view(readings, limit, occasion->rule->work_is_equal)];
    change.verdict = verdict_of(shown, limit, occasion->rule->work_is_equal);
    change.percent = percent_of(sign * shown->estimate.centre);
    change.low_percent = percent_of(fmin(sign * shown->better_end, sign * shown->worse_end));
    change.high_percent = percent_of(fmax(sign * shown->better_end, sign * shown->worse_end));
    change.points_past_limit = change.verdict == VERDICT_SLOWER || shown->suspect;
    change.in_some_loads = change.points_past_limit && ratios[count / 2] <= fmin(limit, shown->estimate.centre / 2);
    if (change.verdict == VERDICT_UNSURE)
        change.detectable_percent =
            percent_of(limit + shown->estimate.centre - shown->better_end + margin_of(&shown->estimate, MISS_RATE));
    return change;
}

static struct occasion occasion_of(const paired_metric_list *metrics, const struct sequential_rule *rule, bool is_last)
{
    double gated = 0;
    FOR_EACH (paired, *metrics)
        gated += paired->gated;
    return (struct occasion){rule, rule->scenario_count * fmax(1, gated), is_last};
}

bool sequential_look(paired_metric_list *metrics, const struct sequential_rule *rule)
{
    struct occasion occasion = occasion_of(metrics, rule, false);
    bool slower = false, undecided = false;
    FOR_EACH (paired, *metrics) {
        if (!paired->gated || paired->change.verdict != VERDICT_NONE)
            continue;
        if ((int)paired->old.count < first_look_of(rule))
            return false;
        struct change change = change_of(paired, &occasion);
        if (change.verdict == VERDICT_SLOWER ||
            (change.verdict != VERDICT_UNSURE && change.pairs >= LEAST_PAIRS_TO_PASS))
            paired->change = change;
        slower |= change.verdict == VERDICT_SLOWER;
        undecided |= paired->change.verdict == VERDICT_NONE;
    }
    return slower || !undecided;
}

void sequential_conclude(paired_metric_list *metrics, const struct sequential_rule *rule)
{
    struct occasion occasion = occasion_of(metrics, rule, true);
    FOR_EACH (paired, *metrics)
        if (paired->change.verdict == VERDICT_NONE)
            paired->change = change_of(paired, &occasion);
}
