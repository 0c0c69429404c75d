#include "unit.h"

#include <string.h>

#include "base/redact.h"
#include "base/stand_in.h"
#include "base/text.h"
#include "network/response_body.h"

TEST(credentials_are_removed)
{
    static const struct pair cases[] = {
        {"https://u:p@h.test/a", "https://[redacted]@h.test/a"},
        {"/t/1.pbf?key=a1b2c&z=1", "/t/1.pbf?key=[redacted]&z=1"},
        {"/t?a=1&X-Amz-Signature=ff#f", "/t?a=1&X-Amz-Signature=[redacted]#f"},
        {"/cb#access_token=abc", "/cb#access_token=[redacted]"},
        {"/items?cursor=b2Zm", "/items?cursor=[redacted]"},
        {"Cookie: sid=1; a=2\nnext", "Cookie: [redacted]\nnext"},
        {"{\"authorization\":\"Basic dXNlcjpwdw==\"}", "{\"authorization\":\"[redacted]\"}"},
        {"sent bearer abcdef123456.", "sent bearer [redacted]"},
        {"a--b--api-token=abcd1234efgh", "a--b--api-token=[redacted]"},
        {"password=hunter x", "password=[redacted] x"},
        {"apiKey: 'a1b2c3d4e5'", "apiKey: '[redacted]'"},
        {"id AKIAIOSFODNN7EXAMPLE!", "id [redacted]!"},
        {"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln", "[redacted]"},
        {"://:jwt:/6Ent8ss@", "://[redacted]@"}, /* the first hit hides the slash that ended the userinfo */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(redact_text(arena, nullptr, cases[i].name), cases[i].value);
}

TEST(ordinary_words_are_not_credentials)
{
    static const char *const texts[] = {
        "Unexpected token '<'",
        "Unexpected token: ILLEGAL",
        "cursor: pointer; cursor:not-allowed",
        "the bearer of bad news",
        "/vendor/@deck.gl/core/dist.min.js",
        "http://localhost/@vite/client",
        "/tiles/{z}/{x}/{y}?key={key}",
        "?key=${env:KEY}",
        "Authorization: Bearer ${env:TOKEN}",
        "app.token === undefined",
        "input[type=password]",
        "--password-store=basic",
        "{ key: 'Enter' }",
        "Basic information",
        "task-list-of-many-different-things-to-do-today",
        "ASIA_PACIFIC_NORTH_EAST ASIAPACIFICNORTHEAST",
        "sk-SK-translations-of-the-whole-map.json",
        "ghs_pop_e2020_globe_r2023a_54009_100.tif",
        "npm_package_config_default_basemap_style_name",
        "/layer?key=rivers&session=morning&policy=strict&sid=3&token=ETH&showPassword=true",
        "#view=eyJ6b29tIjoxMiwiY2VudGVyIjpbMSwyXX0",
        "cookie: We use them to remember your favourite places",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        for (enum redaction use = REDACT_MESSAGE; use <= REDACT_RESPONSE; use++)
            assert_string_equal(redact_as(arena, use, nullptr, nullptr, texts[i]), texts[i]);
}

TEST(responses_keep_their_data)
{
    static const char *const texts[] = {
        "{\"nextCursor\": \"b2Zmc2V0OjEwMA\", \"nextPageToken\": \"CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA\"}",
        "[{\"token\":\"89c25a31\"}, {\"token\":\"89c25a3b1c7d4f01\"}, {\"session\":\"2024-spring-01\"}]",
        "{\"password\":\"Password\",\"forgotPassword\":\"Forgot your password?\",\"apiKey\":\"API key\"}",
        "{\"style\":\"Basic Streets2024\",\"git\":\"ssh://git@example.test/a\",\"url\":\"/a?key=parcels2024\"}",
        "https://example.test,ada@example.test,12.5",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_string_equal(response_body_redact(arena, nullptr, "", texts[i]), texts[i]);
}

TEST(a_response_loses_its_credentials_and_no_other_byte)
{
    static const struct pair cases[] = {
        {"{ \"id\": 9007199254740993, \"accessToken\" : \"t0ken-from-server\", \"x\": 1.50, \"n\": \"\\u0000\" }",
         "{ \"id\": 9007199254740993, \"accessToken\" : \"@\", \"x\": 1.50, \"n\": \"\\u0000\" }"},
        {"[\"\\/t?z=1\\u0026api_key=t0ken-from-server\"]", "[\"/t?z=1&api_key=@\"]"},
        {"a,/t?api_key=t0ken-from-server,12.5", "a,/t?api_key=@,12.5"},
        {"{\"id_token\":\"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.t0ken-from-server\"}",
         "{\"id_token\":\"eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.@\"}"},
    };
    const char *stand_in = stand_in_for_data(arena, "t0ken-from-server", strlen("t0ken-from-server"));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(response_body_redact(arena, nullptr, "", cases[i].name),
                            text_replace(arena, cases[i].value, "@", stand_in));
}

TEST(only_values_that_can_be_credentials_are_learnt)
{
    static const struct pair plain[] = {{"hasSession", "true"},       {"authToken", "undefined"},
                                        {"key", "bicycle-lanes"},     {"zone", "America/Los_Angeles"},
                                        {"cursor", "b2Zmc2V0OjEwMA"}, {"session", "afternoon"}};
    secret_list secrets = {};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        secrets_learn_cookie(arena, &secrets, plain[i].name, plain[i].value);
    assert_int_equal(secrets.count, 0);
    secrets_learn_cookie(arena, &secrets, "app", "q8Zr2LmX0vT4bN7c");
    secrets_learn(arena, &secrets, "password", "administrator");
    assert_string_equal(redact_text(arena, &secrets, "q8Zr2LmX0vT4bN7c administrator"), "[redacted] [redacted]");
    char binary[] = "\xff q8Zr2LmX0vT4bN7c administrator";
    redact_bytes(&secrets, (struct bytes){(unsigned char *)binary, strlen(binary)});
    assert_string_equal(binary, "\xff xxxxxxxxxxxxxxxx administrator");
}

TEST(random_keys_are_found_under_an_ambiguous_name)
{
    static const char *const alphabets[] = {"0123456789abcdef", "0123456789abcdefghijklmnopqrstuvwxyz",
                                            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
                                            "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_"};
    constexpr int TRIALS = 40000;
    int missed = 0;
    for (int i = 0; i < TRIALS; i++) {
        const char *alphabet = alphabets[i % COUNT_OF(alphabets)];
        char url[48] = "?key=";
        for (size_t count = 20 + random_below(random, 21); count; count--)
            url[4 + count] = alphabet[random_below(random, strlen(alphabet))];
        missed += redact_as(arena, REDACT_REQUEST, nullptr, nullptr, url) == url;
    }
    assert_in_range(missed, 0, TRIALS / 500);
}

TEST(redacting_removes_every_secret_and_is_idempotent)
{
    static const char *const pieces[] = {
        "s3cr/t value", "s3cr%2Ft+value", "?token=", "&key=", "Bearer ", "abc12345", "://", "@", " ", "\"", ":",
        "cookie",       "password",       "=",       "x",     "\n"};
    secret_list secrets = {};
    secrets_add(arena, &secrets, pieces[0], "S");
    for (int i = 0; i < 20000; i++) {
        struct arena *scratch = arena_new();
        const char *text = random_text(scratch, random, pieces, COUNT_OF(pieces), 8);
        for (enum redaction use = REDACT_MESSAGE; use <= REDACT_RESPONSE; use++) {
            const char *clean = redact_as(scratch, use, &secrets, nullptr, text);
            assert_null(strstr(clean, "s3cr"));
            assert_string_equal(redact_as(scratch, use, &secrets, nullptr, clean), clean);
            assert_true(stand_in_matches(clean, text, ""));
        }
        /* The final scan finds nothing in what was redacted as it was captured. */
        const char *once = redact_text(scratch, &secrets, text);
        assert_string_equal(redact_as(scratch, REDACT_FILE, &secrets, nullptr, once), once);
        const char *clipped = redact_clip(scratch, once, random_below(random, 40));
        assert_string_equal(redact_text(scratch, &secrets, clipped), clipped);
        arena_free(scratch);
    }
}
