#include "unit.h"

#include <string.h>

#include "base/text.h"
#include "config/corpus.h"

static const struct corpus *corpus_of(struct arena *arena, const char *scenario)
{
    char *text = arena_printf(arena,
                              "{\"schemaVersion\": 2, \"id\": \"c\", \"defaults\": {\"locale\": \"fr\"}, "
                              "\"scenarios\": [{\"page\": \"p\", %s}]}",
                              scenario);
    struct error error;
    const struct corpus *corpus =
        corpus_from_json(arena, json_parse(arena, "file", text, strlen(text), &error), "file", ".", &error);
    assert_non_null(corpus);
    return corpus;
}

TEST(a_combination_is_the_scenario_that_one_would_write_by_hand)
{
    static const struct {
        const char *key, *values[3], *labels[3];
    } settings[] = {
        {"locale", {"\"de\"", "null", "\"ja-JP\""}, {"de", "default", "ja-JP"}},
        {"deviceScaleFactor", {"1", "1.5", "2"}, {"1", "1.5", "2"}},
        {"viewport", {"[10, 20]", "[20, 10]", "null"}, {"10x20", "20x10", "default"}},
        {"touch", {"true", "false", "null"}, {"true", "false", "default"}},
    };
    for (int round = 0; round < 200; round++) {
        string_list axes = {};
        const char *id = "s", *by_hand = "";
        size_t count = 1, place = 0;
        for (size_t i = random_below(random, COUNT_OF(settings)); i < COUNT_OF(settings); i++) {
            string_list values = {(const char **)settings[i].values, 1 + random_below(random, 3)};
            size_t chosen = random_below(random, values.count);
            *PUSH(arena, axes) = arena_printf(arena, "\"%s\": [%s]", settings[i].key, text_join(arena, &values, ","));
            id = arena_printf(arena, "%s.%s-%s", id, settings[i].key, settings[i].labels[chosen]);
            if (!text_equal(values.items[chosen], "null"))
                by_hand = arena_printf(arena, "%s, \"%s\": %s", by_hand, settings[i].key, values.items[chosen]);
            count *= values.count;
            place = place * values.count + chosen;
        }
        const struct corpus *all =
            corpus_of(arena, arena_printf(arena, "\"id\": \"s\", \"matrix\": {%s}", text_join(arena, &axes, ",")));
        const struct scenario *written =
            corpus_of(arena, arena_printf(arena, "\"id\": \"%s\"%s", id, by_hand))->scenarios.items;
        assert_int_equal(all->scenarios.count, count);
        const struct scenario *made = &all->scenarios.items[place];
        assert_string_equal(made->id, written->id);
        assert_string_equal(made->sha256, written->sha256);
        assert_string_equal(made->settings.locale, written->settings.locale);
        assert_true(made->settings.touch == written->settings.touch &&
                    made->settings.device_scale_factor == written->settings.device_scale_factor &&
                    made->settings.viewport.items[0] == written->settings.viewport.items[0]);
    }
}
