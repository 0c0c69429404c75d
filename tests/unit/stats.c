#include "unit.h"

#include <math.h>

#include "stats/describe.h"
#include "stats/student.h"

TEST(a_description_matches_one_worked_out_directly)
{
    for (size_t count = 1; count < 200; count++) {
        double *values = NEW_ARRAY(arena, double, count), sum = 0, squares = 0;
        for (size_t i = 0; i < count; i++)
            sum += values[i] = 100 + 10 * random_normal(random);
        struct description found = stats_describe(values, count);
        size_t below_median = 0, up_to_p95 = 0;
        for (size_t i = 0; i < count; i++) {
            squares += pow(values[i] - sum / (double)count, 2);
            below_median += values[i] < found.median;
            up_to_p95 += values[i] <= found.p95;
        }
        assert_int_equal(below_median, count / 2);
        assert_true(100 * up_to_p95 >= 95 * count && 100 * (up_to_p95 - 1) < 95 * count);
        assert_float_equal(found.variation, count > 1 ? sqrt(squares / (double)(count - 1)) / (sum / (double)count) : 0,
                           1e-6);
    }
}

TEST(student_quantiles_match_the_tables)
{
    static const double rows[][3] = {{0.025, 1, 12.706},  {0.025, 2, 4.303}, {0.01, 5, 3.365},
                                     {0.0005, 10, 4.587}, {0.1, 29, 1.311},  {0.05, 60, 1.671}};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_float_equal(student_quantile(rows[i][0], (int)rows[i][1]), rows[i][2], 1e-3);
}
