#include "unit.h"

#include <math.h>

#include "stats/shifts.h"

struct course {
    size_t count;
    double noise;
    size_t first, last; /* the runs in which it grows */
    double growth;      /* in each `period` of them */
    size_t period;
};

/* One run in 30 of a noisy course meets a busy machine. */
static shift_list shifts_of(struct arena *arena, struct random *random, struct course course)
{
    number_list values = {};
    double level = 1000;
    for (size_t i = 0; i < course.count; i++) {
        if (course.period && i >= course.first && i <= course.last && (i - course.first) % course.period == 0)
            level *= 1 + course.growth;
        double spike = course.noise && !random_below(random, 30) ? 1.5 : 1;
        *PUSH(arena, values) = round(level * spike * exp(course.noise * random_normal(random)));
    }
    return shifts_find(arena, &values, !course.noise);
}

static void assert_shift(const struct shift *shift, size_t before, size_t after)
{
    assert_int_equal(shift->before, before);
    assert_int_equal(shift->after, after);
}

TEST(an_exact_step_or_creep_is_placed_at_its_very_run)
{
    const struct course courses[] = {
        {2, 0, 1, 1, 0.06, 1},     {1000, 0, 999, 999, 1, 1},     {50, 0, 7, 7, -0.5, 1},   {12, 0, 1, 11, 0.04, 1},
        {100, 0, 30, 93, 0.04, 7}, {1000, 0, 400, 700, 0.04, 50}, {30, 0, 10, 20, 0.08, 1},
    };
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        shift_list shifts = shifts_of(arena, random, courses[i]);
        assert_int_equal(shifts.count, 1);
        assert_shift(shifts.items, courses[i].first - 1, courses[i].last);
    }
    assert_int_equal(shifts_of(arena, random, (struct course){50, 0, 7, 7, 0.04, 1}).count, 0);
}

TEST(an_exact_count_may_leave_zero_and_come_back)
{
    shift_list shifts = shifts_find(arena, &(number_list){(double[]){0, 0, 0, 3, 0, 0}, 6}, true);
    assert_int_equal(shifts.count, 2);
    assert_shift(&shifts.items[0], 2, 3);
    assert_shift(&shifts.items[1], 3, 4);
}

TEST(noise_alone_is_seldom_a_shift)
{
    const size_t counts[] = {6, 12, 40, 200};
    size_t alarms = 0;
    for (size_t trial = 0; trial < 1000; trial++)
        alarms += shifts_of(arena, random, (struct course){counts[trial % COUNT_OF(counts)], 0.08}).count > 0;
    print_message("false alarms: %zu of 1000\n", alarms);
    assert_in_range(alarms, 0, 10);
}

TEST(a_noisy_step_and_a_creep_of_4_percent_a_week_are_found_and_told_apart)
{
    size_t steps = 0, creeps = 0;
    for (size_t trial = 0; trial < 200; trial++) {
        shift_list step = shifts_of(arena, random, (struct course){60, 0.05, 40, 40, 0.25, 1});
        shift_list creep = shifts_of(arena, random, (struct course){90, 0.05, 34, 90, 0.04, 7});
        steps +=
            step.count == 1 && step.items->after == step.items->before + 1 && fabs((double)step.items->after - 40) <= 1;
        creeps += creep.count == 1 && creep.items->after > creep.items->before + 1 &&
                  fabs((double)creep.items->before - 31) <= 14;
    }
    print_message("steps: %zu, creeps: %zu of 200\n", steps, creeps);
    assert_in_range(steps, 180, 200);
    assert_in_range(creeps, 180, 200);
}

TEST(any_values_give_shifts_in_order)
{
    const double choices[] = {0, 0, 1, 1, 1.01, -3, 1e308, -1e308, 1e-300, 100, 104};
    for (size_t trial = 0; trial < 500; trial++) {
        number_list values = {};
        for (size_t count = random_below(random, 120); count; count--) {
            double value = values.count && random_below(random, 4) ? values.items[values.count - 1]
                                                                   : choices[random_below(random, COUNT_OF(choices))];
            *PUSH(arena, values) = value;
        }
        size_t reached = 0;
        shift_list shifts = shifts_find(arena, &values, trial % 2);
        FOR_EACH (shift, shifts) {
            assert_true(reached <= shift->before && shift->before < shift->after && shift->after < values.count);
            reached = shift->after;
        }
    }
}
