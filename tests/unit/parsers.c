#include "unit.h"

#include <string.h>

#include "base/line_diff.h"
#include "base/text.h"
#include "base/url.h"
#include "ci/semver.h"
#include "network/range.h"

TEST(a_range_never_leaves_the_file)
{
    static const char *const pieces[] = {"0", "1", "9", "-", "-", ",", " ", "99999999999999999999999"};
    int parts = 0;
    for (int i = 0; i < 20000; i++) {
        uint64_t size = random_below(random, 30);
        struct range range =
            range_parse(arena_printf(arena, "bytes=%s", random_text(arena, random, pieces, COUNT_OF(pieces), 5)), size);
        assert_true(range.offset <= size && range.length <= size - range.offset);
        assert_true(range.kind != RANGE_PART || range.length > 0);
        parts += range.kind == RANGE_PART;
    }
    assert_true(parts > 1000);
    assert_int_equal(range_parse("bytes=-0", 9).kind, RANGE_UNSATISFIABLE);
    assert_int_equal(range_parse("bytes=5-2", 9).kind, RANGE_WHOLE);
    assert_int_equal(range_parse("bytes=-99", 9).length, 9);
}

TEST(urls_give_the_host_that_a_browser_would_use)
{
    static const struct pair cases[] = {
        {"HTTP://Tiles.Example.test:80/a b?c", "http://tiles.example.test"},
        {"https://127.0.0.1:pw@evil.test:8443", "https://evil.test:8443"},
        {"http://evil.test\\@127.0.0.1/", "http://evil.test"},
        {"ws://[::1]:9/x", "ws://[::1]:9"},
    };
    struct url url;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(url_parse(arena, cases[i].name, &url));
        assert_string_equal(url.origin, cases[i].value);
    }
    assert_false(url_parse(arena, "blob:http://a.test/1", &url));
}

TEST(semver_orders_as_its_specification_does)
{
    static const char *const rising[] = {"0.9.9",
                                         "1.0.0-2",
                                         "1.0.0-10",
                                         "1.0.0-alpha",
                                         "1.0.0-alpha.1",
                                         "1.0.0-alpha.beta",
                                         "v1.0.0-beta.2",
                                         "1.0.0-beta.11",
                                         "1.0.0-rc.1+001",
                                         "1.0.0",
                                         "1.9.0",
                                         "1.10.0",
                                         "99999999999999999999.0.0"};
    static const char *const invalid[] = {"",           "1.2",    "1.2.3.4", "01.2.3",  "1.2.3-", "1.2.3-01",
                                          "1.2.3-a..b", "1.2.3+", "1.2.3x",  "vv1.2.3", "1..2.3"};
    struct semver a, b;
    for (size_t i = 0; i < COUNT_OF(rising); i++) {
        for (size_t j = 0; j < COUNT_OF(rising); j++) {
            assert_true(semver_parse(arena, rising[i], &a) && semver_parse(arena, rising[j], &b));
            int order = semver_compare(&a, &b);
            assert_int_equal((order > 0) - (order < 0), (i > j) - (i < j));
        }
    }
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        assert_false(semver_parse(arena, invalid[i], &a));
}

TEST(any_bytes_become_valid_printable_text)
{
    for (int i = 0; i < 5000; i++) {
        char bytes[12] = {};
        for (size_t j = 0; j < sizeof bytes - 1; j++)
            bytes[j] = (char)random_next(random);
        const char *text = text_printable(arena, bytes);
        assert_int_equal(text_valid_length(text, strlen(text)), strlen(text));
        assert_null(strpbrk(text, "\x1b\r\n\b\x7f"));
    }
    assert_string_equal(text_clean(arena, "åäö", 3), "åä…");
}

TEST(a_line_diff_shows_the_change_in_its_context)
{
    assert_string_equal(line_diff(arena, "1\n2\n3\n4\nold\n5\n6\n7", "1\n2\n3\n4\nnew\n5\n6\n7", 60),
                        "@@\n 3\n 4\n-old\n+new\n 5\n 6\n@@");
    assert_string_equal(line_diff(arena, "", "a\nb\nc", 2), "+a\n+b\n@@");
}
