/* Two groups, so that cmocka writes two plans or two documents. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void passes(void **state)
{
    assert_int_equal(1, 1);
}

static void fails(void **state)
{
    assert_int_equal(1, 2);
}

static void is_skipped(void **state)
{
    skip();
}

int main(void)
{
    const struct CMUnitTest first[] = {cmocka_unit_test(passes), cmocka_unit_test(fails)};
    const struct CMUnitTest second[] = {cmocka_unit_test(is_skipped), cmocka_unit_test(passes)};
    int failures = cmocka_run_group_tests(first, NULL, NULL);
    return failures + cmocka_run_group_tests(second, NULL, NULL);
}
