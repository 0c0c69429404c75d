#include "unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/json_edit.h"
#include "base/text.h"
#include "config/corpus.h"

static const char *const pieces[] = {"a", "é", "\"", "\\", "\n", "{", "}", ",", ":", " ", "😀", "\x01"};

static cJSON *parse(struct arena *arena, const char *text, struct error *error)
{
    return json_parse(arena, "t.json", arena_strdup(arena, text), strlen(text), error);
}

static cJSON *random_json(struct arena *arena, struct random *random, int depth, bool object)
{
    size_t kind = object ? 4 : random_below(random, depth ? 5 : 3);
    if (kind < 3)
        return kind == 0   ? cJSON_CreateNull()
               : kind == 1 ? cJSON_CreateNumber((double)random_below(random, 100000) / 8 - 99)
                           : cJSON_CreateString(random_text(arena, random, pieces, COUNT_OF(pieces), 20));
    cJSON *json = kind == 3 ? cJSON_CreateArray() : cJSON_CreateObject();
    for (size_t i = 0, count = random_below(random, 6); i < count; i++) {
        cJSON *member = random_json(arena, random, depth - 1, false);
        if (kind == 3)
            cJSON_AddItemToArray(json, member);
        else
            cJSON_AddItemToObject(json, arena_printf(arena, "%s%zu", random_text(arena, random, pieces, 3, 1), i),
                                  member);
    }
    return json;
}

TEST(printed_json_parses_to_the_same)
{
    struct error error;
    for (int i = 0; i < 500; i++) {
        const cJSON *json = json_own(arena, random_json(arena, random, 4, false));
        assert_true(cJSON_Compare(json, parse(arena, json_print_pretty(arena, json), &error), true));
        assert_true(cJSON_Compare(json, parse(arena, json_print_canonical(arena, json), &error), true));
    }
}

TEST(numbers_read_back_exactly)
{
    for (int i = 0; i < 20000; i++) {
        double number =
            i % 2 ? random_normal(random) * pow(10, i % 41 - 20) : ((double)random_below(random, 20000) - 10000) / 100;
        struct buffer text = {};
        buffer_add_number(&text, number);
        assert_true(strtod(text.data, nullptr) == number &&
                    (i % 2 || text_equal(text.data, arena_printf(arena, "%g", number))));
        buffer_release(&text);
    }
}

static bool collect_item(void *array, const cJSON *head, const cJSON *item, const struct json_place *place)
{
    return cJSON_AddItemToArray(array, cJSON_Duplicate(item, true));
}

TEST(parsing_in_pieces_accepts_what_parsing_whole_does)
{
    static const char document[] = " {\"a\": [1], \"rows\" : [ {\"b\":1} , [], 2 ] , \"c\": {} } ",
                      replacements[] = "\"{}[]:, 1";
    struct error error;
    for (int i = 0; i < 3000; i++) {
        char *text = arena_strdup(arena, document);
        text[random_below(random, sizeof document - 1)] = replacements[random_below(random, sizeof replacements - 1)];
        cJSON *whole = parse(arena, text, &error), *rows = json_own(arena, cJSON_CreateArray());
        cJSON *head = json_parse_in_pieces(arena, "t.json", text, strlen(text), "rows", collect_item, rows, &error);
        assert_true(!whole == !head);
        if (cJSON_IsArray(json_get(whole, "rows")))
            assert_true(cJSON_Compare(rows, json_get(whole, "rows"), true));
    }
}

TEST(escapes_that_cjson_cannot_hold_are_replaced)
{
    struct error error;
    const cJSON *json = parse(arena, "\"\\ud83d \\ude00 \\u0000 \\ud83d\\ude00 \\\\u0000\"", &error);
    assert_string_equal(json_string(json, ""), "� � � 😀 \\u0000");
}

TEST(duplicate_keys_are_found_in_large_objects)
{
    struct error error;
    const char *text = "{";
    for (int i = 0; i < 100; i++)
        text = arena_printf(arena, "%s\"k%d\": 1, ", text, i);
    assert_null(parse(arena, arena_printf(arena, "[%s\"k7\": 2}]", text), &error));
    assert_string_equal(error.message, "t.json: $[0].k7: this key is given twice");
}

TEST(a_damaged_corpus_is_read_or_refused_with_its_name)
{
    static const char corpus[] =
        "{\"schemaVersion\":2,\"id\":\"c\",\"defaults\":{\"viewport\":[8,6],\"pixels\":{\"masks\":[[1,2,3,4],\"p\"]}},"
        "\"scenarios\":[{\"id\":\"s\",\"page\":\"p\",\"ready\":{\"selector\":\"a\"},\"setup\":[{\"key\":\"a\"}],"
        "\"steps\":"
        "[{\"click\":[1,2],\"until\":\"x\"},{\"wait\":5},{\"expect\":\"y\",\"equals\":[1]}]}]}";
    static const char replacements[] = "\"{}[]:,0-9ex\\ ";
    int accepted = 0;
    for (int i = 0; i < 3000; i++) {
        struct arena *scratch = arena_new();
        struct error error = {};
        char *text = arena_strdup(scratch, corpus);
        text[random_below(random, sizeof corpus - 1)] = replacements[random_below(random, sizeof replacements - 1)];
        const cJSON *json = parse(scratch, text, &error);
        if (json && corpus_from_json(scratch, json, "t.json", ".", &error))
            accepted++;
        else
            assert_true(error.kind == ERROR_INPUT && text_starts_with(error.message, "t.json:"));
        arena_free(scratch);
    }
    assert_in_range(accepted, 1, 1500);
}

static void merge(cJSON *json, const cJSON *patch)
{
    for (const cJSON *change = patch->child; change; change = change->next) {
        cJSON *member = cJSON_GetObjectItemCaseSensitive(json, change->string);
        if (cJSON_IsObject(member) && cJSON_IsObject(change)) {
            merge(member, change);
        } else {
            cJSON_DeleteItemFromObjectCaseSensitive(json, change->string);
            cJSON_AddItemToObject(json, change->string, cJSON_Duplicate(change, true));
        }
    }
}

TEST(an_edit_means_the_same_as_a_merge)
{
    struct error error;
    for (int i = 0; i < 1000; i++) {
        cJSON *json = json_own(arena, random_json(arena, random, 3, true)),
              *patch = json_own(arena, random_json(arena, random, 3, true));
        const char *edited = json_edit(arena, (i % 2 ? json_print : json_print_pretty)(arena, json), patch);
        merge(json, patch);
        assert_true(cJSON_Compare(json, parse(arena, edited, &error), true));
    }
}

TEST(an_edit_keeps_every_other_byte)
{
    struct error error;
    const cJSON *patch = parse(arena, "{\"a\": {\"x\": 2}, \"c\": {\"y\": 3}}", &error);
    assert_string_equal(
        json_edit(arena, "\xef\xbb\xbf{\r\n\t\"a\" : {\"x\":1.0,\"z\":1e3},\r\n\t\"b\": [ ]\r\n}\r\n", patch),
        "\xef\xbb\xbf{\r\n\t\"a\" : {\"x\":2,\"z\":1e3},\r\n\t\"b\": [ ],\r\n\t\"c\": { \"y\": 3 }\r\n}\r\n");
}

TEST(an_edit_passes_over_the_control_characters_that_the_parser_does)
{
    struct error error;
    assert_string_equal(json_edit(arena, "{\f\"a\":\0331}", parse(arena, "{\"a\": 2}", &error)), "{\f\"a\":\0332}");
}

TEST(a_number_beyond_an_int_is_cut_to_one)
{
    struct error error;
    const cJSON *json = parse(arena, "{\"a\": 6e27, \"b\": -6e27}", &error);
    assert_true(json_int(json, "a") == INT32_MAX && json_int(json, "b") == INT32_MIN);
}
