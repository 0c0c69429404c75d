#include "unit.h"

#include <string.h>

#include "base/redact.h"
#include "base/text.h"

TEST(credentials_are_removed)
{
    static const struct pair cases[] = {
        {"https://u:p@h.test/a", "https://[redacted]@h.test/a"},
        {"/t/1.pbf?key=abc&z=1", "/t/1.pbf?key=[redacted]&z=1"},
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
        {"://:jwt:/6EntBss@", "://[redacted]@"}, /* the first hit hides the slash that ended the userinfo */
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
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_ptr_equal(redact_text(arena, nullptr, texts[i]), texts[i]);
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
        const char *once = redact_text(scratch, &secrets, random_text(scratch, random, pieces, COUNT_OF(pieces), 8));
        assert_null(strstr(once, "s3cr"));
        assert_string_equal(redact_text(scratch, &secrets, once), once);
        const char *clipped = redact_clip(scratch, once, random_below(random, 40));
        assert_string_equal(redact_text(scratch, &secrets, clipped), clipped);
        arena_free(scratch);
    }
}
