#include "network/response_body.h"

#include <string.h>

#include "base/text.h"

static cJSON *parse(struct arena *arena, const char *text, size_t length)
{
    return json_parse_message(arena_strndup(arena, text, length), length);
}

static size_t literal_length(const char *quote)
{
    const char *at = quote + 1;
    while (*(at += strcspn(at, "\"\\")) == '\\')
        at += 2;
    return (size_t)(at + 1 - quote);
}

/* String by string: printing a parsed tree would round its long numbers. */
static const char *redact_json_text(struct arena *arena, const secret_list *secrets, const char *text)
{
    struct buffer out = {};
    const char *copied = text, *key = nullptr, *keyed = nullptr; /* where the latest key's value begins */
    for (const char *at = text; (at = strchr(at, '"'));) {
        size_t length = literal_length(at);
        const char *value = memchr(at, '\\', length) ? json_string(json_own(arena, parse(arena, at, length)), "")
                                                     : arena_strndup(arena, at + 1, length - 2);
        const char *clean = redact_as(arena, REDACT_RESPONSE, secrets, at == keyed ? key : nullptr, value);
        if (clean != value) {
            buffer_add(&out, copied, (size_t)(at - copied));
            buffer_puts(&out, json_quote(arena, clean));
            copied = at + length;
        }
        at += length;
        at += strspn(at, " \t\r\n");
        if (*at == ':') {
            key = value;
            keyed = at + 1 + strspn(at + 1, " \t\r\n");
        }
    }
    buffer_puts(&out, copied);
    return buffer_finish(&out, arena);
}

const char *response_body_redact(struct arena *arena, const secret_list *secrets, const char *media_type,
                                 const char *text)
{
    cJSON *json = parse(arena, text, strlen(text));
    bool is_json = json != nullptr;
    cJSON_Delete(json);
    if (is_json)
        return redact_json_text(arena, secrets, text);
    /* The patterns would also match code. */
    if (strstr(media_type, "script") || strstr(media_type, "html"))
        return redact_literals(arena, REDACT_RESPONSE, secrets, text);
    return redact_as(arena, REDACT_RESPONSE, secrets, nullptr, text);
}
