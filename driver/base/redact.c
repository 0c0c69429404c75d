#include "base/redact.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/digest.h"
#include "base/table.h"
#include "base/text.h"

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
#define NAME_CHARACTERS ALPHANUMERIC "_-"
#define TOKEN_CHARACTERS NAME_CHARACTERS ".~+/=%"

static const char redacted[] = "[redacted]";
static const char variable_opening[] = "${env:";

constexpr int SHORTEST_SECRET = 4;
constexpr int DISTINCTIVE_LENGTH = 8;
constexpr int LONGEST_NAME = 48;

/* A credential found at or after the place that was examined. */
struct hit {
    const char *start;
    size_t length; /* 0 if there is none */
    const char *stand_in;
};

enum name_kind : int {
    NAME_PLAIN,
    NAME_IN_URL,   /* a credential as a URL parameter, an ordinary word elsewhere */
    NAME_OPAQUE,   /* a credential if its value looks like one */
    NAME_PASSWORD, /* a credential whatever its value */
    NAME_HEADER,   /* the rest of the line is a credential */
};

static void add_form(struct arena *arena, secret_list *secrets, const char *form, const char *stand_in)
{
    if (strlen(form) >= SHORTEST_SECRET && !FIND(*secrets, form))
        *PUSH(arena, *secrets) = (struct secret){form, stand_in};
}

void secrets_add(struct arena *arena, secret_list *secrets, const char *value, const char *variable)
{
    value = text_trim(arena, value);
    if (strlen(value) < SHORTEST_SECRET || FIND(*secrets, value))
        return;
    const char *stand_in = variable ? arena_printf(arena, "%s%s}", variable_opening, variable) : redacted;
    const char *quoted = json_quote(arena, value);
    add_form(arena, secrets, value, stand_in);
    add_form(arena, secrets, arena_strndup(arena, quoted + 1, strlen(quoted) - 2), stand_in);
    add_form(arena, secrets, base64_encode(arena, value, strlen(value)), stand_in);
    /* Within a longer text, as in "user:password", it may begin at any of a group's three bytes. These are the
     * characters that depend on it alone. */
    for (size_t lead = 0; lead < 3; lead++) {
        size_t length = lead + strlen(value), first = (lead * 4 + 2) / 3;
        const char *encoded = base64_encode(arena, arena_printf(arena, "%*s%s", (int)lead, "", value), length);
        add_form(arena, secrets, arena_strndup(arena, encoded + first, length * 4 / 3 - first), stand_in);
    }
}

static enum name_kind classify(const char *name, size_t length)
{
    static const struct {
        const char *ending;
        enum name_kind kind;
        bool whole;
    } names[] = {
        {"authorization", NAME_HEADER}, {"cookie", NAME_HEADER},       {"password", NAME_PASSWORD},
        {"passwd", NAME_PASSWORD},      {"token", NAME_OPAQUE},        {"secret", NAME_OPAQUE},
        {"apikey", NAME_OPAQUE},        {"accesskey", NAME_OPAQUE},    {"privatekey", NAME_OPAQUE},
        {"secretkey", NAME_OPAQUE},     {"signature", NAME_OPAQUE},    {"subscriptionkey", NAME_OPAQUE},
        {"credential", NAME_OPAQUE},    {"cursor", NAME_OPAQUE},       {"jwt", NAME_OPAQUE},
        {"session", NAME_OPAQUE},       {"sessionid", NAME_OPAQUE},    {"sessid", NAME_OPAQUE},
        {"auth", NAME_OPAQUE},          {"key", NAME_IN_URL, true},    {"appkey", NAME_OPAQUE},
        {"authkey", NAME_OPAQUE},       {"licensekey", NAME_OPAQUE},   {"mapkey", NAME_IN_URL},
        {"keyid", NAME_IN_URL},         {"keypairid", NAME_IN_URL},    {"sig", NAME_IN_URL, true},
        {"sid", NAME_IN_URL, true},     {"pwd", NAME_IN_URL, true},    {"tk", NAME_IN_URL, true},
        {"appcode", NAME_IN_URL},       {"policy", NAME_IN_URL, true}, {"hmac", NAME_IN_URL, true},
    };
    char plain[LONGEST_NAME + 1] = {};
    size_t count = 0;
    for (size_t i = length > LONGEST_NAME ? length - LONGEST_NAME : 0; i < length; i++)
        if (isalnum((unsigned char)name[i]))
            plain[count++] = (char)tolower((unsigned char)name[i]);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].whole ? text_equal(plain, names[i].ending) : text_ends_with(plain, names[i].ending))
            return names[i].kind;
    return NAME_PLAIN;
}

bool redact_is_credential_name(const char *name)
{
    return classify(name, strlen(name)) != NAME_PLAIN;
}

/* Tells "c2Vzc2lvbjQy" from the words that follow "token" and "cursor" in error messages and CSS. */
static bool looks_opaque(const char *value, size_t length)
{
    size_t digits = 0, capitals = 0;
    for (size_t i = 0; i < length; i++) {
        digits += isdigit((unsigned char)value[i]) != 0;
        capitals += isupper((unsigned char)value[i]) != 0;
    }
    return length >= DISTINCTIVE_LENGTH && (digits || (capitals >= 3 && capitals < length) || length >= 16);
}

/* Whether a value is already a stand-in, possibly after a scheme such as "Bearer ". */
static bool is_stand_in(const char *value)
{
    size_t word = strspn(value, NAME_CHARACTERS);
    if (value[word] == ' ' || value[word] == '=')
        value += word + 1;
    return text_starts_with(value, redacted) || text_starts_with(value, variable_opening);
}

static size_t credential_length(enum name_kind kind, const char *value, bool quoted)
{
    if (kind < NAME_OPAQUE || is_stand_in(value))
        return 0;
    size_t token = strspn(value, TOKEN_CHARACTERS);
    if (kind == NAME_OPAQUE)
        return looks_opaque(value, token) && value[token] != '(' ? token : 0;
    if (kind == NAME_PASSWORD)
        return strcspn(value, quoted ? "\"'\r\n" : " \t\r\n\"',;&");
    size_t line = strcspn(value, "\"'\r\n");
    return memchr(value, '=', line) || looks_opaque(value, line) ? line : 0;
}

/* name=value in a URL, and name: value, name=value or "name": "value" elsewhere. */
static struct hit find_named(const char *text, const char *name)
{
    /* A name may begin again after each "--" within a longer one, whose own start has been looked at. */
    bool is_inner = name > text + 1 && strchr(NAME_CHARACTERS, name[-1]) && strchr(NAME_CHARACTERS, name[-2]);
    char head[LONGEST_NAME + 1] = {};
    size_t length = strspn(is_inner ? strncpy(head, name, LONGEST_NAME) : name, NAME_CHARACTERS);
    const char *value = name + length + strspn(name + length, "\"'\\");
    if (*value != '=' && *value != ':')
        return (struct hit){};
    enum name_kind kind = classify(name, length);
    if (kind != NAME_PLAIN && name > text && strchr("?&#;", name[-1]) && name[length] == '=' && value[1] != '=') {
        value++;
        bool template = *value == '{' || *value == '$' || is_stand_in(value);
        return (struct hit){value, template ? 0 : strcspn(value, "&# \t\r\n\"'`<>)\\"), redacted};
    }
    if (*value == '=' && value[1] == '=')
        return (struct hit){};
    value += 1 + strspn(value + 1, " ");
    size_t quotes = strspn(value, "\"'\\");
    return (struct hit){value + quotes, credential_length(kind, value + quotes, quotes > 0), redacted};
}

static struct hit find_scheme_value(const char *word)
{
    size_t skip = strncasecmp(word, "bearer ", 7) == 0 ? 7 : text_starts_with(word, "Basic ") ? 6 : 0;
    size_t length = skip ? strspn(word + skip, TOKEN_CHARACTERS) : 0;
    return (struct hit){word + skip, looks_opaque(word + skip, length) ? length : 0, redacted};
}

static struct hit find_known_shape(const char *word)
{
    static const struct {
        const char *prefix;
        size_t least;
    } shapes[] = {{"AKIA", 20},     {"ASIA", 20},  {"AIza", 35},   {"AAPK", 40},     {"AAPT", 40},
                  {"ghp_", 24},     {"gho_", 24},  {"ghs_", 24},   {"ghu_", 24},     {"github_pat_", 30},
                  {"glpat-", 24},   {"xoxb-", 16}, {"xoxp-", 16},  {"sk_live_", 16}, {"rk_live_", 16},
                  {"sk_test_", 16}, {"sk-", 32},   {"pk.eyJ", 16}, {"sk.eyJ", 16},   {"tk.eyJ", 16},
                  {"eyJ", 24},      {"npm_", 40},  {"ya29.", 24}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (*word != *shapes[i].prefix || !text_starts_with(word, shapes[i].prefix))
            continue;
        size_t length = strspn(word, NAME_CHARACTERS ".");
        if (length >= shapes[i].least)
            return (struct hit){word, length, redacted};
    }
    return (struct hit){};
}

static struct hit find_private_key(const char *at)
{
    if (!text_starts_with(at, "-----BEGIN ") || !memmem(at, strnlen(at, LONGEST_NAME), "PRIVATE KEY", 11))
        return (struct hit){};
    const char *end = strstr(at, "-----END ");
    return (struct hit){at, end ? (size_t)(end - at) : strlen(at), redacted};
}

static struct hit find_userinfo(const char *at)
{
    if (!text_starts_with(at, "://"))
        return (struct hit){};
    const char *start = at + 3, *end = memrchr(start, '@', strcspn(start, "/?# \t\r\n\"<>"));
    const char *colon = end ? memchr(start, ':', (size_t)(end - start)) : nullptr;
    bool hidden = is_stand_in(start) || (colon && is_stand_in(colon + 1));
    return (struct hit){start, end && !hidden ? (size_t)(end - start) : 0, redacted};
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

static struct hit find_secret(const secret_list *secrets, const char *at, bool word_start)
{
    struct hit longest = {at};
    FOR_EACH (secret, *secrets) {
        size_t length = literal_length(at, secret->value);
        bool whole_word = word_start && !isalnum((unsigned char)at[length]);
        if (length > longest.length && (length >= DISTINCTIVE_LENGTH || whole_word))
            longest = (struct hit){at, length, secret->stand_in};
    }
    return longest;
}

static struct hit find_pattern(const char *text, const char *at, bool word_start)
{
    if (*at == ':' || *at == '-')
        return *at == ':' ? find_userinfo(at) : find_private_key(at);
    if (!word_start || !isalpha((unsigned char)*at))
        return (struct hit){};
    struct hit hit = find_known_shape(at);
    if (!hit.length)
        hit = find_scheme_value(at);
    bool name_start =
        at == text || (at[-1] != '_' && at[-1] != '-') || at == text + 1 || !isalnum((unsigned char)at[-2]);
    return hit.length || !name_start ? hit : find_named(text, at);
}

/* The length of the stand-in at `at`, inside which nothing is searched for. */
static size_t stand_in_length(const char *at)
{
    if (*at == '$' && text_starts_with(at, variable_opening))
        return strlen(variable_opening) + strspn(at + strlen(variable_opening), NAME_CHARACTERS);
    return *at == '[' && text_starts_with(at, redacted) ? strlen(redacted) : 0;
}

/* Replaces the secrets, or with null the patterns. */
static const char *replace_hits(struct arena *arena, const secret_list *secrets, const char *text)
{
    struct buffer out = {};
    const char *copied = text;
    for (const char *at = text; *at;) {
        size_t skip = stand_in_length(at);
        bool word_start = at == text || !isalnum((unsigned char)at[-1]);
        struct hit hit = {};
        if (!skip)
            hit = secrets ? find_secret(secrets, at, word_start) : find_pattern(text, at, word_start);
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

const char *redact_literals(struct arena *arena, const secret_list *secrets, const char *text)
{
    return secrets && secrets->count ? replace_hits(arena, secrets, text) : text;
}

const char *redact_text(struct arena *arena, const secret_list *secrets, const char *text)
{
    /* Patterns first: a secret that is only part of a credential must not shield the rest of it. */
    const char *clean = redact_literals(arena, secrets, replace_hits(arena, nullptr, text));
    /* A stand-in ends a word and hides signs, either of which can bare another hit. */
    return clean == text || text_equal(clean, text) ? text : redact_text(arena, secrets, clean);
}

const char *redact_clip(struct arena *arena, const char *text, size_t max_bytes)
{
    return redact_text(arena, nullptr, text_clean(arena, text, max_bytes));
}

/* Reports repeat the same keys and strings over and over, so those found clean are remembered. */
struct scanner {
    struct arena *arena;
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
        enum name_kind kind = json->string ? classify(json->string, strlen(json->string)) : NAME_PLAIN;
        const char *clean = credential_length(kind, value, true) ? redacted : redact_text(arena, secrets, value);
        if ((changed = clean != value))
            or_out_of_memory(cJSON_SetValuestring(json, clean));
    }
    if (!json->string)
        return changed;
    const char *key = redact_text(arena, secrets, json->string);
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

string_list redact_json(struct arena *arena, const secret_list *secrets, cJSON *json)
{
    struct scanner scanner = {arena, secrets};
    redact_tree(&scanner, json, nullptr);
    return scanner.paths;
}
