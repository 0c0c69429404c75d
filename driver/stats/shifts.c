/* Plain jumps cut the sequence into pieces. Each piece gets the ramp that fits it best: level, a straight rise or fall,
 * level again. If that stands out from the noise it is a shift, and what lies before and after is searched likewise. */
#include "stats/shifts.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "stats/describe.h"
#include "stats/student.h"

/* Noisy values must stay at a level for this long. */
constexpr size_t LEAST_STAY = SHIFT_LEAST_NOISY_VALUES / 2;
/* A noisy level is the median of at most so many values. */
constexpr size_t LEVEL_VALUES = 15;
constexpr size_t GRID_POINTS = 48;
constexpr double FALSE_ALARM_RATE = 0.002;
constexpr double LEAST_NOISE = 0.005;
/* In variances: how much better than a step a creep must fit noisy values. */
constexpr double CREEP_EVIDENCE = 9;

struct search {
    struct arena *arena;
    bool is_exact;
    size_t count;
    double *y;              /* on a scale on which equal ratios are equal distances */
    double *sums, *moments; /* of y[i] and of i * y[i], before each index */
    double noise;
    shift_list found;
};

struct ramp {
    size_t before, after;
    double gain; /* by how much it lessens the sum of squares */
};

static double median_between(const double *values, size_t first, size_t last)
{
    return stats_median(&(number_list){(double *)values + first, last - first + 1});
}

/* asinh is a logarithm that also takes zero and what is below it. */
static void rescale(struct search *search, const number_list *values)
{
    number_list sizes = {};
    FOR_EACH (value, *values)
        if (*value)
            *PUSH(search->arena, sizes) = fabs(*value);
    double unit = sizes.count ? stats_median(&sizes) : 1;
    for (size_t i = 0; i < values->count; i++)
        search->y[i] = asinh(fmax(-1e100, fmin(1e100, values->items[i] / unit * 100)));
}

/* From the differences of neighbours, which neither a step nor a steady creep disturbs. */
static void measure_noise(struct search *search, double *drift)
{
    constexpr double UPPER_QUARTILE_OF_DIFFERENCES = 1.15 * M_SQRT2;
    size_t count = search->count - 1;
    double *differences = NEW_ARRAY(search->arena, double, count);
    for (size_t i = 0; i < count; i++)
        differences[i] = search->y[i + 1] - search->y[i];
    *drift = median_between(differences, 0, count - 1);
    for (size_t i = 0; i < count; i++)
        differences[i] = fabs(differences[i] - *drift);
    stats_sort(differences, count);
    search->noise = fmax(LEAST_NOISE, differences[(count - 1) * 3 / 4] / UPPER_QUARTILE_OF_DIFFERENCES);
}

/* One or two runs on a busy machine are no new level. */
static void remove_spikes(struct search *search, double drift)
{
    const size_t window = 2 * LEAST_STAY - 1;
    const double *raw = arena_copy(search->arena, search->y, search->count * sizeof *raw);
    for (size_t i = 0; i < search->count; i++) {
        size_t first = MIN(i - MIN(i, window / 2), search->count - window);
        double usual = median_between(raw, first, first + window - 1);
        if (fabs(raw[i] - usual) > 4 * search->noise + 2 * fabs(drift))
            search->y[i] = usual;
    }
}

static struct ramp fit_ramp(const struct search *search, size_t first, size_t last, size_t before, size_t after)
{
    const double *sums = search->sums, *moments = search->moments;
    double count = (double)(last - first + 1), length = (double)(after - before), beyond = (double)(last - after);
    /* x is 0 up to `before`, and 1 from `after` on. */
    double x = (length + 1) / 2 + beyond, xx = (length + 1) * (2 * length + 1) / (6 * length) + beyond;
    double xy =
        (moments[after + 1] - moments[before + 1] - (double)before * (sums[after + 1] - sums[before + 1])) / length +
        sums[last + 1] - sums[after + 1];
    double covariance = xy - x * (sums[last + 1] - sums[first]) / count;
    return (struct ramp){before, after, covariance * covariance / (xx - x * x / count)};
}

static void keep_better(struct ramp *best, struct ramp other)
{
    if (other.gain > best->gain)
        *best = other;
}

static struct ramp best_step(const struct search *search, size_t first, size_t last)
{
    size_t stay = search->is_exact ? 1 : LEAST_STAY;
    struct ramp best = {};
    for (size_t before = first + stay - 1; before + stay <= last; before++)
        keep_better(&best, fit_ramp(search, first, last, before, before + 1));
    return best;
}

/* On a grid first, and then around the best point of that. */
static struct ramp best_creep(const struct search *search, size_t first, size_t last)
{
    size_t stride = 1 + (last - first) / GRID_POINTS, shortest = search->is_exact ? 2 : LEAST_STAY;
    struct ramp best = {first, last};
    for (size_t before = first; before < last; before += stride)
        for (size_t back = 0; before + shortest + back <= last; back += stride)
            keep_better(&best, fit_ramp(search, first, last, before, last - back));
    const struct ramp rough = best;
    for (size_t before = rough.before - MIN(stride, rough.before - first); before <= rough.before + stride; before++)
        for (size_t after = MAX(before + shortest, rough.after - MIN(stride, rough.after));
             after <= MIN(last, rough.after + stride); after++)
            keep_better(&best, fit_ramp(search, first, last, before, after));
    return best;
}

static double sum_of_squares(const struct search *search, size_t first, size_t last)
{
    double mean = (search->sums[last + 1] - search->sums[first]) / (double)(last - first + 1), sum = 0;
    for (size_t i = first; i <= last; i++)
        sum += (search->y[i] - mean) * (search->y[i] - mean);
    return sum;
}

/* Moves its ends to the first and the last value that changed. */
static struct ramp snapped(const double *y, size_t first, size_t last, struct ramp ramp)
{
    double sign = copysign(1, y[ramp.after] - y[ramp.before]);
    while (ramp.before > first && sign * (y[ramp.before] - y[ramp.before - 1]) > 0)
        ramp.before--;
    while (ramp.after < last && sign * (y[ramp.after + 1] - y[ramp.after]) > 0)
        ramp.after++;
    while (ramp.before + 1 < ramp.after && sign * (y[ramp.before + 1] - y[ramp.before]) <= 0)
        ramp.before++;
    while (ramp.before + 1 < ramp.after && sign * (y[ramp.after] - y[ramp.after - 1]) <= 0)
        ramp.after--;
    return ramp;
}

static void add_shift(struct search *search, size_t before, size_t after)
{
    *PUSH(search->arena, search->found) = (struct shift){before, after};
}

static void search_piece(struct search *search, size_t first, size_t last)
{
    size_t count = last - first + 1;
    if (count < (search->is_exact ? 2 : SHIFT_LEAST_NOISY_VALUES))
        return;
    struct ramp step = best_step(search, first, last), creep = best_creep(search, first, last), chosen;
    if (search->is_exact) {
        chosen = creep.gain > step.gain ? creep : step;
        if (chosen.gain < LEAST_NOISE * LEAST_NOISE)
            return;
        chosen = snapped(search->y, first, last, chosen);
    } else {
        double left = sum_of_squares(search, first, last) - fmax(step.gain, creep.gain);
        double variance = fmax(search->noise * search->noise, left / (double)(count - 2));
        chosen = creep.gain > step.gain + CREEP_EVIDENCE * variance ? creep : step;
        /* The best of about `count` tries, in either direction. */
        double t = student_quantile(FALSE_ALARM_RATE / (double)count, (int)MIN(count - 2, 200));
        if (fmax(step.gain, creep.gain) < t * t * variance)
            return;
    }
    search_piece(search, first, chosen.before);
    add_shift(search, chosen.before, chosen.after);
    search_piece(search, chosen.after, last);
}

/* How far a value must be from the one before it for that to be a step, whatever else happens. */
static double least_exact_jump(const struct search *search, size_t before)
{
    double around[7];
    size_t count = 0;
    for (size_t i = before - MIN(before, COUNT_OF(around) / 2);
         i <= before + COUNT_OF(around) / 2 && i + 1 < search->count; i++)
        if (i != before)
            around[count++] = fabs(search->y[i + 1] - search->y[i]);
    return count ? 3 * median_between(around, 0, count - 1) : 0;
}

static double least_noisy_jump(const struct search *search)
{
    double squares = 0;
    for (size_t i = 1; i < search->count; i++)
        squares += pow(search->y[i] - search->y[i - 1], 2);
    return 5 * sqrt(squares / (double)(search->count - 1));
}

static void search_all(struct search *search)
{
    double least = log1p(SHIFT_LEAST_PERCENT / 100), drift = 0;
    if (!search->is_exact) {
        least = fmax(least, least_noisy_jump(search));
        measure_noise(search, &drift);
        remove_spikes(search, drift);
    }
    for (size_t i = 0; i < search->count; i++) {
        search->sums[i + 1] = search->sums[i] + search->y[i];
        search->moments[i + 1] = search->moments[i] + (double)i * search->y[i];
    }
    size_t first = 0;
    for (size_t i = 0; i + 1 < search->count; i++) {
        double jump = fabs(search->y[i + 1] - search->y[i]);
        if (jump >= least && (!search->is_exact || jump > least_exact_jump(search, i))) {
            search_piece(search, first, i);
            add_shift(search, i, i + 1);
            first = i + 1;
        }
    }
    search_piece(search, first, search->count - 1);
}

/* Gives each shift its levels, which reach as far as its neighbours, and keeps those that are large enough. */
static shift_list with_levels(struct arena *arena, const struct search *search, const number_list *values)
{
    shift_list kept = {};
    size_t reach = search->is_exact ? 0 : LEVEL_VALUES - 1;
    FOR_EACH (shift, search->found) {
        size_t first = shift == search->found.items ? 0 : shift[-1].after;
        size_t last = shift + 1 == search->found.items + search->found.count ? values->count - 1 : shift[1].before;
        shift->from = median_between(values->items, shift->before - MIN(reach, shift->before - first), shift->before);
        shift->to = median_between(values->items, shift->after, MIN(last, shift->after + reach));
        double change = fabs(shift->to - shift->from);
        if (change > 0 && 100 * change >= SHIFT_LEAST_PERCENT * fmin(fabs(shift->from), fabs(shift->to)))
            *PUSH(arena, kept) = *shift;
    }
    return kept;
}

shift_list shifts_find(struct arena *arena, const number_list *values, bool are_exact)
{
    size_t count = values->count;
    if (count < (are_exact ? 2 : SHIFT_LEAST_NOISY_VALUES))
        return (shift_list){};
    struct arena *scratch = arena_new();
    struct search search = {scratch,
                            are_exact,
                            count,
                            NEW_ARRAY(scratch, double, count),
                            NEW_ARRAY(scratch, double, count + 1),
                            NEW_ARRAY(scratch, double, count + 1)};
    rescale(&search, values);
    search_all(&search);
    shift_list shifts = with_levels(arena, &search, values);
    arena_free(scratch);
    return shifts;
}
