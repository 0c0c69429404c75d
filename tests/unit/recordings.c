#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "config/corpus.h"
#include "config/har_request.h"

static bool fits(struct arena *arena, const char *recorded, const char *asked)
{
    const struct corpus corpus = {};
    struct har_request requests[2];
    const char *texts[] = {recorded, asked};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        string_list parts = text_split(arena, texts[i], " ");
        requests[i] = har_request_of(arena, &corpus, &(struct replay){}, "GET", parts.items[0],
                                     parts.count > 1 ? parts.items[1] : "");
    }
    return har_request_fits(&requests[0], &requests[1]);
}

/* A URL and, after a space, a body. */
TEST(requests_match_but_for_their_credentials)
{
    static const struct pair same[] = {
        {"/a?key=q8Zr2LmX0vT4bN7c&z=1", "/a?z=1&key=demo"},
        {"/a?access_token=abc", "/a"},
        {"/a", "/a?access_token=abc"},
        {"/a {\"password\":\"one\",\"n\":1}", "/a {\"n\":1,\"password\":\"two\"}"},
        /* As version 0.1.0 recorded them. */
        {"/a?key=[redacted]", "/a?key=roads"},
        {"/a?cursor=[redacted]", "/a?cursor=%5Bredacted%5D"},
        {"/[redacted]/1.pbf", "/ASIA_PACIFIC_NORTH_EAST/1.pbf"},
        {"/${env:SET}/1.pbf", "/europe/west/1.pbf"},
        {"/a {\"cursor\":\"[redacted]\"}", "/a {\"cursor\":\"b2Zmc2V0OjEwMA\"}"},
    };
    static const struct pair different[] = {
        {"/a?key=roads", "/a?key=rivers"},
        {"/a?key=roads&access_token=abc", "/a?key=rivers&access_token=abc"},
        {"/a?cursor=b2Zmc2V0OjEwMA", "/a?cursor=b2Zmc2V0OjIwMA"},
        {"/a?key=roads", "/a"},
        {"/a", "/a?key=roads"},
        {"/a key=roads", "/a key=rivers"},
        {"/[redacted]/1.pbf", "/a/b/1.pbf"},
        {"/${env:SET:1a2b}/1.pbf", "/${env:SET:3c4d}/1.pbf"},
        {"/a {\"password\":\"one\",\"z\":1}", "/a {\"password\":\"one\",\"z\":2}"},
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_true(fits(arena, same[i].name, same[i].value));
    for (size_t i = 0; i < COUNT_OF(different); i++)
        assert_false(fits(arena, different[i].name, different[i].value));
}

/* The scenario's members are written with ' for ", and @ for the variable. */
static const char *hash_with(struct arena *arena, const char *members, const char *name, const char *value)
{
    struct error error;
    char *text = arena_printf(arena, "{'schemaVersion':2,'id':'c','scenarios':[{'id':'s',%s}]}", members);
    text = text_replace(arena, text_replace(arena, text, "'", "\""), "@", arena_printf(arena, "${env:%s}", name));
    setenv(name, value, true);
    const struct corpus *corpus = corpus_from_json(arena, json_own(arena, cJSON_Parse(text)), "c.json", ".", &error);
    unsetenv(name);
    assert_non_null(corpus);
    return corpus->sha256;
}

TEST(variables_that_choose_the_work_are_hashed_and_credentials_are_not)
{
    static const struct {
        const char *members, *name, *first, *second;
        bool is_credential;
    } cases[] = {
        {"'command':['sh','@']", "DATA_SET", "small.csv", "large.csv"},
        {"'page':'p?n=@'", "N", "1", "2"},
        {"'page':'p?key=@'", "LAYER_KEY", "roads", "rivers"},
        {"'page':'p?set=@'", "SET", "q8Zr2LmX0vT4bN7c", "z1Yk5PnW3uS6aM9d"},
        {"'page':'p','headers':[{'set':{'X-Tenant':'@'}}]", "TENANT", "north", "south"},
        {"'page':'p','cookies':[{'name':'theme','value':'@'}]", "THEME", "dark", "light"},
        {"'page':'p','steps':[{'type':'@','into':'#search'}]", "TOWN", "Bergen", "Tartu"},
        {"'page':'@'", "MAP", "https://a.test/roads?api_key=a1", "https://a.test/rivers?api_key=a1"},
        {"'page':'@'", "MAP", "https://a.test/roads?api_key=a1", "https://a.test/roads?api_key=b2", true},
        {"'page':'p?w=@'", "LOGIN_TOKEN", "one", "two", true},
        {"'page':'p?w=@'", "MAPTILER_KEY", "q8Zr2LmX0vT4bN7c", "z1Yk5PnW3uS6aM9d", true},
        {"'page':'p?key=@'", "MAPTILER", "q8Zr2LmX0vT4bN7c", "z1Yk5PnW3uS6aM9d", true},
        {"'page':'p','headers':[{'set':{'Authorization':'Bearer @'}}]", "X", "one", "two", true},
        {"'page':'p','cookies':[{'name':'app','value':'@'}]", "X", "q8Zr2LmX0vT4bN7c", "z1Yk5PnW3uS6aM9d", true},
        {"'page':'p','setup':[{'type':'@','into':'#second'}]", "X", "swordfish", "marlin", true},
        {"'page':'p','steps':[{'type':'@','into':'[type=password]'}]", "X", "swordfish", "marlin", true},
        {"'command':['sh','--password','@']", "X", "swordfish", "marlin", true},
        {"'command':['sh','--password=@']", "X", "swordfish", "marlin", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *first = hash_with(arena, cases[i].members, cases[i].name, cases[i].first),
                   *second = hash_with(arena, cases[i].members, cases[i].name, cases[i].second);
        if (text_equal(first, second) != cases[i].is_credential)
            assert_string_equal(cases[i].members, cases[i].is_credential ? "was hashed" : "was not hashed");
    }
    assert_string_equal(hash_with(arena, "'page':'@'", "N", "1"), hash_with(arena, "'page':'@'", "N", "1"));
}
