#include "base/redact.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/stand_in.h"
#include "base/table.h"
#include "base/text.h"

constexpr int DISTINCTIVE_LENGTH = 8;

/* A credential found at or after the place that was examined. */
struct hit {
    const char *start;
    size_t length; /* 0 if there is none */
    const char *stand_in;
};

static bool is_for_recording(enum redaction use)
{
    return use == REDACT_REQUEST || use == REDACT_RESPONSE;
}

/* The length of `value` at `at`, where any of its bytes may be percent-encoded; 0 if it is not there. */
static size_t literal_length(const char *at, const char *value)
{
    const char *c = at;
    for (; *value; value++) {
        if (*c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2]) &&
            strtol((char[]){c[1], c[2], 0}, nullptr, 16) == (unsigned char)*value)
            c += 3;
        else if (*c == *value || (*c == '+' && *value == ' '))
            c++;
        else
            return 0;
    }
    return (size_t)(c - at);
}

/* null if the secret stays. */
static const char *stand_in_of(enum redaction use, const struct secret *secret)
{
    if (is_for_recording(use))
        return secret->data_stand_in;
    return use == REDACT_MESSAGE || (secret->data_stand_in && !secret->is_ordinary) ? secret->stand_in : nullptr;
}

/* Whether it cannot be a part of a longer word or number by chance. */
static bool is_distinctive(const char *value)
{
    return strlen(value) >= DISTINCTIVE_LENGTH && value[strspn(value, "0123456789")];
}

static struct hit find_secret(enum redaction use, const secret_list *secrets, const char *text, const char *at)
{
    struct hit longest = {at};
    FOR_EACH (secret, *secrets) {
        size_t length = literal_length(at, secret->value);
        if (length <= longest.length || !stand_in_of(use, secret))
            continue;
        bool whole_word = (at == text || !isalnum((unsigned char)at[-1])) && !isalnum((unsigned char)at[length]);
        if (whole_word || is_distinctive(secret->value))
            longest = (struct hit){at, length, stand_in_of(use, secret)};
    }
    return longest;
}

static struct hit hit_of(struct arena *arena, enum redaction use, struct credential found)
{
    bool keeps_apart = found.length && is_for_recording(use) && !found.is_chosen;
    return (struct hit){found.start, found.length,
                        keeps_apart ? stand_in_for_data(arena, found.start, found.length) : STAND_IN};
}

/* Replaces the secrets, or with null the patterns. */
static const char *replace_hits(struct arena *arena, enum redaction use, const secret_list *secrets, const char *text)
{
    struct buffer out = {};
    const char *copied = text;
    for (const char *at = text; *at;) {
        size_t skip = stand_in_length(at);
        struct hit hit = {};
        if (!skip)
            hit = secrets ? find_secret(use, secrets, text, at) : hit_of(arena, use, credential_at(use, text, at));
        if (!hit.length) {
            /* A pattern begins with a word or a sign, but a secret may begin anywhere. */
            for (at += skip ? skip : 1; !secrets && isalnum((unsigned char)at[-1]) && isalnum((unsigned char)*at);)
                at++;
            continue;
        }
        buffer_add(&out, copied, (size_t)(hit.start - copied));
        buffer_puts(&out, hit.stand_in);
        at = copied = hit.start + hit.length;
    }
    if (copied == text)
        return text;
    buffer_puts(&out, copied);
    return buffer_finish(&out, arena);
}

const char *redact_literals(struct arena *arena, enum redaction use, const secret_list *secrets, const char *text)
{
    return secrets && secrets->count ? replace_hits(arena, use, secrets, text) : text;
}

const char *redact_as(struct arena *arena, enum redaction use, const secret_list *secrets, const char *name,
                      const char *text)
{
    struct hit whole = name ? hit_of(arena, use, credential_in_member(use, name, text)) : (struct hit){};
    /* Patterns first: a secret that is only part of a credential must not shield the rest of it. */
    const char *clean = whole.length ? arena_printf(arena, "%.*s%s", (int)(whole.start - text), text, whole.stand_in)
                                     : redact_literals(arena, use, secrets, replace_hits(arena, use, nullptr, text));
    /* A stand-in ends a word and hides signs, either of which can bare another hit. */
    return clean == text || text_equal(clean, text) ? text : redact_as(arena, use, secrets, name, clean);
}

const char *redact_text(struct arena *arena, const secret_list *secrets, const char *text)
{
    return redact_as(arena, REDACT_MESSAGE, secrets, nullptr, text);
}

void redact_bytes(const secret_list *secrets, struct bytes data)
{
    FOR_EACH (secret, *secrets) {
        size_t length = strlen(secret->value);
        /* Nothing puts these back. */
        if (!stand_in_of(REDACT_FILE, secret) || !is_distinctive(secret->value))
            continue;
        for (unsigned char *at = data.data;
             (at = memmem(at, (size_t)(data.data + data.length - at), secret->value, length)); at += length)
            memset(at, 'x', length);
    }
}

const char *redact_clip(struct arena *arena, const char *text, size_t max_bytes)
{
    return redact_text(arena, nullptr, text_clean(arena, text, max_bytes));
}

/* Reports repeat the same keys and strings over and over, so those found clean are remembered. */
struct scanner {
    struct arena *arena;
    enum redaction use;
    const secret_list *secrets;
    struct table clean_keys; /* with the latest clean string under each */
    string_list paths;
};

static bool redact_member(struct scanner *scanner, cJSON *json)
{
    struct arena *arena = scanner->arena;
    const secret_list *secrets = scanner->secrets;
    const char *known = json->string ? table_get(&scanner->clean_keys, json->string) : nullptr;
    if (known && (!cJSON_IsString(json) || text_equal(known, json->valuestring)))
        return false;
    bool changed = false;
    if (cJSON_IsString(json)) {
        const char *value = json->valuestring;
        const char *clean = redact_as(arena, scanner->use, secrets, json->string, value);
        if ((changed = clean != value))
            or_out_of_memory(cJSON_SetValuestring(json, clean));
    }
    if (!json->string)
        return changed;
    /* A key is the format's own word. */
    const char *key =
        redact_as(arena, scanner->use == REDACT_MESSAGE ? REDACT_FILE : scanner->use, secrets, nullptr, json->string);
    if (key == json->string) {
        table_set(arena, &scanner->clean_keys, key, text_or(json->valuestring, ""));
        return changed;
    }
    if (!(json->type & cJSON_StringIsConst))
        free(json->string);
    json->string = or_out_of_memory(strdup(key));
    json->type &= ~cJSON_StringIsConst;
    return true;
}

static void redact_tree(struct scanner *scanner, cJSON *json, struct json_place *place)
{
    bool changed = redact_member(scanner, json);
    if (place)
        place->key = json->string;
    if (changed)
        *PUSH(scanner->arena, scanner->paths) = json_place_print(scanner->arena, place);
    struct json_place inner = {.parent = place};
    for (cJSON *child = json->child; child; child = child->next, inner.index++)
        redact_tree(scanner, child, &inner);
}

string_list redact_json_as(struct arena *arena, enum redaction use, const secret_list *secrets, cJSON *json)
{
    struct scanner scanner = {arena, use, secrets};
    redact_tree(&scanner, json, nullptr);
    return scanner.paths;
}

string_list redact_json(struct arena *arena, const secret_list *secrets, cJSON *json)
{
    return redact_json_as(arena, REDACT_MESSAGE, secrets, json);
}
