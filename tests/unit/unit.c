#include "unit.h"

#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"

constexpr int MAX_TESTS = 200;
static struct CMUnitTest tests[MAX_TESTS];
static size_t test_count;

static int set_up(void **state)
{
    *state = arena_new();
    return 0;
}

static int tear_down(void **state)
{
    arena_free(*state);
    return 0;
}

void unit_register(const char *name, CMUnitTestFunction function)
{
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count++] = (struct CMUnitTest){name, function, set_up, tear_down};
}

size_t random_below(struct random *random, size_t limit)
{
    return random_next(random) % limit;
}

double random_unit(struct random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

double random_normal(struct random *random)
{
    double radius = sqrt(-2 * log(1 - random_unit(random)));
    return radius * cos(2 * M_PI * random_unit(random));
}

char *random_text(struct arena *arena, struct random *random, const char *const *pieces, size_t piece_count,
                  size_t most)
{
    struct buffer text = {};
    for (size_t count = random_below(random, most + 1); count; count--)
        buffer_puts(&text, pieces[random_below(random, piece_count)]);
    return buffer_finish(&text, arena);
}

int main(void)
{
    return _cmocka_run_group_tests("framegate", tests, test_count, nullptr, nullptr) != 0;
}
