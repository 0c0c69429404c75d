#include "base/credential_patterns.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/randomness.h"
#include "base/stand_in.h"
#include "base/text.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define DIGITS "0123456789"
#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyz" CAPITALS DIGITS "_-"
#define TOKEN_CHARACTERS NAME_CHARACTERS ".~+/=%"

constexpr int LONGEST_NAME = 48;
constexpr int SHORTEST_TOKEN = 8;
/* Longer than the ids that share a credential's names, such as the token of an S2 cell. */
constexpr int LONG_TOKEN = 20;

static enum name_kind classify(const char *name, size_t length)
{
    /* The first ending that fits decides. */
    static const struct {
        const char *ending;
        enum name_kind kind;
        bool whole;
    } names[] = {
        {"authorization", NAME_HEADER},
        {"cookie", NAME_HEADER},
        {"password", NAME_PASSWORD},
        {"passwd", NAME_PASSWORD},
        {"passphrase", NAME_PASSWORD},
        {"pwd", NAME_PASSWORD, true},
        {"cursor", NAME_CURSOR},
        {"pagetoken", NAME_CURSOR},
        {"nexttoken", NAME_CURSOR},
        {"skiptoken", NAME_CURSOR},
        {"continuationtoken", NAME_CURSOR},
        {"paginationtoken", NAME_CURSOR},
        {"accesstoken", NAME_SURE},
        {"refreshtoken", NAME_SURE},
        {"authtoken", NAME_SURE},
        {"apitoken", NAME_SURE},
        {"idtoken", NAME_SURE, true},
        {"sessiontoken", NAME_SURE},
        {"securitytoken", NAME_SURE},
        {"srftoken", NAME_SURE},
        {"secret", NAME_SURE},
        {"apikey", NAME_SURE},
        {"accesskey", NAME_SURE},
        {"privatekey", NAME_SURE},
        {"secretkey", NAME_SURE},
        {"subscriptionkey", NAME_SURE},
        {"authkey", NAME_SURE},
        {"licensekey", NAME_SURE},
        {"jwt", NAME_SURE},
        {"sessid", NAME_SURE},
        {"amzsignature", NAME_SURE},
        {"googsignature", NAME_SURE},
        {"token", NAME_AMBIGUOUS},
        {"signature", NAME_AMBIGUOUS},
        {"credential", NAME_AMBIGUOUS},
        {"session", NAME_AMBIGUOUS},
        {"sessionid", NAME_AMBIGUOUS},
        {"auth", NAME_AMBIGUOUS},
        {"appkey", NAME_AMBIGUOUS},
        {"key", NAME_IN_URL, true},
        {"mapkey", NAME_IN_URL},
        {"keyid", NAME_IN_URL},
        {"keypairid", NAME_IN_URL},
        {"sig", NAME_IN_URL, true},
        {"sid", NAME_IN_URL, true},
        {"tk", NAME_IN_URL, true},
        {"appcode", NAME_IN_URL},
        {"policy", NAME_IN_URL, true},
        {"hmac", NAME_IN_URL, true},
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

enum name_kind credential_name_kind(const char *name)
{
    return classify(name, strlen(name));
}

/* Whether a value is a stand-in already, possibly after a scheme such as "Bearer " or a cookie's name. */
static bool is_hidden(const char *value)
{
    size_t word = strspn(value, NAME_CHARACTERS);
    return stand_in_length(value) || ((value[word] == ' ' || value[word] == '=') && stand_in_length(value + word + 1));
}

/* "showPassword=true" */
static bool is_keyword(const char *value, size_t length)
{
    static const char *const keywords[] = {"true", "false", "null", "undefined", "none", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (length == strlen(keywords[i]) && strncasecmp(value, keywords[i], length) == 0)
            return true;
    return false;
}

static bool parameter_is_credential(enum redaction use, enum name_kind kind, const char *value, size_t length)
{
    if (!kind || !length || *value == '{' || *value == '$' || is_hidden(value) || is_keyword(value, length))
        return false;
    if (kind == NAME_SURE || kind == NAME_PASSWORD)
        return true;
    enum randomness randomness = randomness_of(value, length);
    if (use == REDACT_MESSAGE)
        return randomness != LOOKS_ORDINARY;
    if (kind == NAME_CURSOR || kind == NAME_IN_URL)
        return kind == NAME_IN_URL && randomness == LOOKS_RANDOM;
    return randomness != LOOKS_ORDINARY && length >= SHORTEST_TOKEN;
}

bool credential_is_parameter(enum redaction use, const char *name, const char *value)
{
    return parameter_is_credential(use, credential_name_kind(name), value, strlen(value));
}

/* Outside a URL these names are also those of labels, style properties and words in sentences. */
static bool value_is_credential(enum redaction use, enum name_kind kind, const char *value, size_t length)
{
    if (!length || is_hidden(value) || is_keyword(value, length))
        return false;
    enum randomness randomness = randomness_of(value, length);
    bool is_opaque = randomness != LOOKS_ORDINARY && length >= SHORTEST_TOKEN;
    bool hides_in_doubt = use == REDACT_MESSAGE || use == REDACT_REQUEST;
    switch (kind) {
    case NAME_PLAIN:
    case NAME_IN_URL:
        return false;
    case NAME_CURSOR:
        return is_opaque && use == REDACT_MESSAGE;
    case NAME_AMBIGUOUS:
        return hides_in_doubt ? is_opaque : randomness == LOOKS_RANDOM && length >= LONG_TOKEN;
    case NAME_SURE:
        return is_opaque || (hides_in_doubt && length >= LONG_TOKEN);
    case NAME_PASSWORD:
        return hides_in_doubt || (!memchr(value, ' ', length) && (is_opaque || strcspn(value, DIGITS) < length));
    case NAME_HEADER:
        return is_opaque || (hides_in_doubt && memchr(value, '=', length));
    }
    unreachable();
}

/* The last of a JWT's three parts, or null if the text is none. Any JSON in base64 begins with "eyJ". */
static const char *jwt_signature(const char *text, size_t length)
{
    if (!text_starts_with(text, "eyJ"))
        return nullptr;
    const char *first = memchr(text, '.', length), *last = memrchr(text, '.', length);
    return first != last && last + 1 < text + length ? last + 1 : nullptr;
}

/* A page reads the claims of a JWT that it is sent. Without its signature it opens nothing. */
static struct credential spare_claims(enum redaction use, struct credential found)
{
    const char *signature = use == REDACT_RESPONSE && found.length ? jwt_signature(found.start, found.length) : nullptr;
    if (!signature)
        return found;
    return (struct credential){signature,
                               stand_in_length(signature) ? 0 : (size_t)(found.start + found.length - signature)};
}

struct credential credential_in_member(enum redaction use, const char *name, const char *value)
{
    enum name_kind kind = credential_name_kind(name);
    if (!kind)
        return (struct credential){};
    size_t length = strlen(value), judged = kind >= NAME_PASSWORD ? length : strspn(value, TOKEN_CHARACTERS);
    bool found = (judged == length || use == REDACT_MESSAGE) && value_is_credential(use, kind, value, judged);
    return spare_claims(use, (struct credential){value, found ? length : 0, kind >= NAME_PASSWORD});
}

static struct credential find_parameter(enum redaction use, enum name_kind kind, const char *value)
{
    /* In a response the URL may stand in a list or a table. */
    size_t length = strcspn(value, use == REDACT_RESPONSE ? "&# \t\r\n\"'`<>)\\,;|]}" : "&# \t\r\n\"'`<>)\\");
    return (struct credential){value, parameter_is_credential(use, kind, value, length) ? length : 0,
                               kind == NAME_PASSWORD};
}

static struct credential find_value(enum redaction use, enum name_kind kind, const char *start)
{
    size_t quotes = strspn(start, "\"'\\");
    const char *value = start + quotes;
    size_t length = kind == NAME_HEADER || (kind == NAME_PASSWORD && quotes) ? strcspn(value, "\"'\r\n")
                    : kind == NAME_PASSWORD                                  ? strcspn(value, " \t\r\n\"',;&")
                                                                             : strspn(value, TOKEN_CHARACTERS);
    bool found = value[length] != '(' && value_is_credential(use, kind, value, length);
    return (struct credential){value, found ? length : 0, kind >= NAME_PASSWORD};
}

/* name=value in a URL, and name: value, name=value or "name": "value" elsewhere. */
static struct credential find_named(enum redaction use, const char *text, const char *name)
{
    /* A name may begin again after each "--" within a longer one, whose own start has been looked at. */
    bool is_inner = name > text + 1 && strchr(NAME_CHARACTERS, name[-1]) && strchr(NAME_CHARACTERS, name[-2]);
    char head[LONGEST_NAME + 1] = {};
    size_t length = strspn(is_inner ? strncpy(head, name, LONGEST_NAME) : name, NAME_CHARACTERS);
    const char *sign = name + length + strspn(name + length, "\"'\\");
    if ((*sign != '=' && *sign != ':') || (*sign == '=' && sign[1] == '='))
        return (struct credential){};
    enum name_kind kind = classify(name, length);
    if (name > text && strchr("?&#;", name[-1]) && name[length] == '=')
        return kind ? find_parameter(use, kind, sign + 1) : (struct credential){};
    return kind ? find_value(use, kind, sign + 1 + strspn(sign + 1, " ")) : (struct credential){};
}

static struct credential find_scheme_value(enum redaction use, const char *word)
{
    size_t skip = strncasecmp(word, "bearer ", 7) == 0 ? 7 : text_starts_with(word, "Basic ") ? 6 : 0;
    size_t length = skip ? strspn(word + skip, TOKEN_CHARACTERS) : 0;
    /* "Basic" also begins the names of map styles and plans. */
    bool is_basic = skip == 6, needs_more = is_basic && use != REDACT_MESSAGE;
    bool found = length >= SHORTEST_TOKEN && !stand_in_length(word + skip) &&
                 randomness_of(word + skip, length) >= (needs_more ? LOOKS_RANDOM : LOOKS_DOUBTFUL);
    return (struct credential){word + skip, found ? length : 0, is_basic};
}

static struct credential find_known_shape(const char *word)
{
    static const struct {
        const char *prefix;
        size_t least;
    } shapes[] = {{"AIza", 35},   {"AAPK", 40},     {"AAPT", 40},        {"ghp_", 24},     {"gho_", 24},
                  {"ghs_", 24},   {"ghu_", 24},     {"github_pat_", 30}, {"glpat-", 24},   {"xoxb-", 16},
                  {"xoxp-", 16},  {"sk_live_", 16}, {"rk_live_", 16},    {"sk_test_", 16}, {"sk-", 32},
                  {"pk.eyJ", 16}, {"sk.eyJ", 16},   {"tk.eyJ", 16},      {"eyJ", 24},      {"npm_", 40},
                  {"ya29.", 24}};
    constexpr size_t AWS_ID_LENGTH = 20;
    if (*word == 'A' && (text_starts_with(word, "AKIA") || text_starts_with(word, "ASIA"))) {
        bool is_id = strspn(word, CAPITALS DIGITS) == AWS_ID_LENGTH && !isalnum((unsigned char)word[AWS_ID_LENGTH]) &&
                     (word[1] == 'K' || randomness_of(word, AWS_ID_LENGTH) == LOOKS_RANDOM);
        return (struct credential){word, is_id ? AWS_ID_LENGTH : 0};
    }
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (*word != *shapes[i].prefix || !text_starts_with(word, shapes[i].prefix))
            continue;
        size_t length = strspn(word, NAME_CHARACTERS "."), skip = strlen(shapes[i].prefix);
        while (word[length - 1] == '.')
            length--;
        if (length >= shapes[i].least && (*word == 'e' ? jwt_signature(word, length) != nullptr
                                                       : randomness_of(word + skip, length - skip) == LOOKS_RANDOM))
            return (struct credential){word, length};
    }
    return (struct credential){};
}

static struct credential find_private_key(const char *at)
{
    if (!text_starts_with(at, "-----BEGIN ") || !memmem(at, strnlen(at, LONGEST_NAME), "PRIVATE KEY", 11))
        return (struct credential){};
    const char *end = strstr(at, "-----END ");
    return (struct credential){at, end ? (size_t)(end - at) : strlen(at)};
}

static struct credential find_userinfo(enum redaction use, const char *at)
{
    if (!text_starts_with(at, "://"))
        return (struct credential){};
    /* In a table, an e-mail address may follow a URL. */
    const char *start = at + 3,
               *end =
                   memrchr(start, '@', strcspn(start, use == REDACT_RESPONSE ? "/?# \t\r\n\"<>,;|" : "/?# \t\r\n\"<>"));
    size_t length = end ? (size_t)(end - start) : 0;
    const char *colon = memchr(start, ':', length);
    bool stays =
        stand_in_length(start) ||
        (colon ? stand_in_length(colon + 1) : use != REDACT_MESSAGE && randomness_of(start, length) == LOOKS_ORDINARY);
    return (struct credential){start, stays ? 0 : length, true};
}

static struct credential find_any(enum redaction use, const char *text, const char *at)
{
    if (*at == ':' || *at == '-')
        return *at == ':' ? find_userinfo(use, at) : find_private_key(at);
    if ((at > text && isalnum((unsigned char)at[-1])) || !isalpha((unsigned char)*at))
        return (struct credential){};
    struct credential found = find_known_shape(at);
    if (!found.length)
        found = find_scheme_value(use, at);
    bool name_start =
        at == text || (at[-1] != '_' && at[-1] != '-') || at == text + 1 || !isalnum((unsigned char)at[-2]);
    return found.length || !name_start ? found : find_named(use, text, at);
}

struct credential credential_at(enum redaction use, const char *text, const char *at)
{
    return spare_claims(use, find_any(use, text, at));
}
