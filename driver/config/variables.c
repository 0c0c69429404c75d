#include "config/variables.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/digest.h"
#include "base/randomness.h"
#include "base/stand_in.h"
#include "base/text.h"
#include "base/url.h"

constexpr size_t COMMIT_ID_LENGTH = 40;

/* The name in the next ${env:NAME}, or null. Moves `text` past it. */
static const char *next_name(struct arena *arena, const char **text)
{
    const char *start = strstr(*text, VARIABLE_OPENING), *end = start ? strchr(start, '}') : nullptr;
    if (!end)
        return nullptr;
    start += strlen(VARIABLE_OPENING);
    *text = end + 1;
    return arena_strndup(arena, start, (size_t)(end - start));
}

const char *variables_expand(struct reader *reader, const char *text)
{
    string_list parts = {};
    for (const char *start; (start = strstr(text, VARIABLE_OPENING));) {
        *PUSH(reader->arena, parts) = arena_strndup(reader->arena, text, (size_t)(start - text));
        const char *name = next_name(reader->arena, &text), *value = name ? getenv(name) : nullptr;
        if (!value) {
            reader_fail(reader, nullptr, name ? "the environment variable %s is not set" : "%s has no closing brace",
                        text_or(name, VARIABLE_OPENING));
            return nullptr;
        }
        *PUSH(reader->arena, parts) = value;
    }
    *PUSH(reader->arena, parts) = text;
    return text_join(reader->arena, &parts, "");
}

static bool is_credential_by_name(struct arena *arena, const struct variable *variable)
{
    static const char *const sure[] = {"TOKEN", "SECRET", "PASSWORD", "PASS",   "PW",  "PWD",        "PIN",
                                       "OTP",   "PAT",    "JWT",      "BEARER", "DSN", "CREDENTIAL", "CREDENTIALS"};
    if (credential_name_kind(variable->name) >= NAME_SURE)
        return true;
    bool is_opaque = randomness_of(variable->value, strlen(variable->value)) != LOOKS_ORDINARY;
    string_list words = text_split(arena, variable->name, "_");
    FOR_EACH (word, words) {
        /* LAYER_KEY=rivers is none. */
        if (is_opaque && credential_name_kind(*word) >= NAME_IN_URL)
            return true;
        for (size_t i = 0; i < COUNT_OF(sure); i++)
            if (strcasecmp(*word, sure[i]) == 0)
                return true;
    }
    return false;
}

/* Where a string stands in the corpus. */
struct place {
    const cJSON *parent;
    const char *label; /* its key; or the name of its cookie; or the argument before it */
    bool in_setup, in_cookies;
};

static bool is_credential_by_place(struct arena *arena, const struct variable *variable, const char *text,
                                   const struct place *place)
{
    if (text_equal(place->label, "type") && (place->in_setup || strcasestr(json_string(place->parent, "into"), "pass")))
        return true;
    text = text_replace(arena, text, stand_in_for_variable(arena, variable->name, nullptr), variable->value);
    secret_list learnt = {};
    /* A step's "key" is one on the keyboard, and its name is ordinary. */
    (place->in_cookies ? secrets_learn_cookie : secrets_learn)(arena, &learnt, place->label, text);
    if (learnt.count || credential_name_kind(place->label) >= NAME_SURE)
        return true;
    /* A URL that holds a key still chooses the work. */
    const char *alone = redact_as(arena, REDACT_REQUEST, nullptr, nullptr, variable->value);
    return (*alone && stand_in_length(alone) == strlen(alone)) ||
           !strstr(redact_as(arena, REDACT_REQUEST, nullptr, nullptr, text), alone);
}

static void note_uses(struct arena *arena, struct corpus *corpus, const char *text, const struct place *place)
{
    for (const char *rest = text, *name; (name = next_name(arena, &rest));) {
        const char *value = getenv(name);
        if (!value)
            continue;
        struct variable *variable = FIND(corpus->variables, name);
        if (!variable)
            *(variable = PUSH(arena, corpus->variables)) = (struct variable){name, text_trim(arena, value)};
        variable->is_credential |=
            is_credential_by_name(arena, variable) || is_credential_by_place(arena, variable, text, place);
    }
}

static void survey(struct arena *arena, struct corpus *corpus, const cJSON *json, struct place outer)
{
    const char *previous = "";
    for (const cJSON *child = json->child; child; previous = text_or(child->valuestring, ""), child = child->next) {
        if (json_is_annotation(child->string))
            continue;
        struct place place = {json, text_or(child->string, *previous == '-' ? previous : ""),
                              outer.in_setup || text_equal(json->string, "setup"),
                              outer.in_cookies || text_equal(json->string, "cookies")};
        if (place.in_cookies && text_equal(child->string, "value"))
            place.label = json_string(json, "name");
        note_uses(arena, corpus, text_or(child->string, ""), &(struct place){json, ""});
        note_uses(arena, corpus, text_or(child->valuestring, ""), &place);
        survey(arena, corpus, child, place);
    }
}

/* Nothing says that it is a secret, but it may be one. */
static void add_setting(struct arena *arena, struct corpus *corpus, struct variable *variable)
{
    const char *value = variable->value;
    size_t length = strlen(value);
    variable->fingerprint =
        digest_fingerprint(arena, variable->name, redact_as(arena, REDACT_FILE, nullptr, nullptr, value));
    if (strstr(json_print(arena, corpus->json), value))
        return;
    bool is_commit = length == COMMIT_ID_LENGTH && strspn(value, "0123456789abcdef") == length;
    bool may_be_key = randomness_of(value, length) == LOOKS_RANDOM && !is_commit && !url_is_web(value) && *value != '/';
    secrets_register(
        arena, &corpus->secrets,
        (struct secret){value, stand_in_for_variable(arena, variable->name, nullptr),
                        may_be_key ? stand_in_for_variable(arena, variable->name, variable->fingerprint) : nullptr});
}

void variables_read(struct arena *arena, struct corpus *corpus)
{
    survey(arena, corpus, corpus->json, (struct place){});
    FOR_EACH (variable, corpus->variables) {
        if (variable->is_credential)
            secrets_add(arena, &corpus->secrets, variable->value, variable->name);
        else
            add_setting(arena, corpus, variable);
    }
}

void variables_add_fingerprints(struct arena *arena, const struct corpus *corpus, const cJSON *json, cJSON *object)
{
    const char *rest = json && corpus->variables.count ? json_print_canonical(arena, json) : "";
    for (const char *name; (name = next_name(arena, &rest));) {
        const struct variable *variable = FIND(corpus->variables, name);
        if (variable && !variable->is_credential && !cJSON_GetObjectItemCaseSensitive(object, name))
            cJSON_AddStringToObject(object, name, variable->fingerprint);
    }
}

const char *variables_restore(struct arena *arena, const struct corpus *corpus, const char *text)
{
    FOR_EACH (variable, corpus->variables) {
        /* What was replaced may have been an escaped form of it. */
        if (!strstr(text, VARIABLE_OPENING) || strpbrk(variable->value, "\"'`\\<\r\n\t"))
            continue;
        text = text_replace(arena, text, stand_in_for_variable(arena, variable->name, nullptr), variable->value);
        if (variable->fingerprint)
            text = text_replace(arena, text, stand_in_for_variable(arena, variable->name, variable->fingerprint),
                                variable->value);
    }
    return text;
}
