#include "base/secrets.h"

#include <string.h>

#include "base/credential_patterns.h"
#include "base/digest.h"
#include "base/randomness.h"
#include "base/stand_in.h"
#include "base/text.h"

constexpr int SHORTEST_SECRET = 4;
constexpr int SHORTEST_LEARNT = 8;
constexpr int SHORTEST_SESSION_COOKIE = 16;

static void add_form(struct arena *arena, secret_list *secrets, struct secret secret, const char *form)
{
    struct secret *known = FIND(*secrets, form);
    secret.value = form;
    if (strlen(form) >= SHORTEST_SECRET && (!known || (secret.data_stand_in && !known->data_stand_in)))
        *PUSH(arena, *secrets) = secret;
}

void secrets_register(struct arena *arena, secret_list *secrets, struct secret secret)
{
    const char *value = text_trim(arena, secret.value);
    size_t count = secrets->count;
    add_form(arena, secrets, secret, value);
    if (secrets->count == count)
        return;
    const char *quoted = json_quote(arena, value);
    add_form(arena, secrets, secret, arena_strndup(arena, quoted + 1, strlen(quoted) - 2));
    add_form(arena, secrets, secret, base64_encode(arena, value, strlen(value)));
    /* Within a longer text, as in "user:password", it may begin at any of a group's three bytes. These are the
     * characters that depend on it alone. */
    for (size_t lead = 0; lead < 3; lead++) {
        size_t length = lead + strlen(value), first = (lead * 4 + 2) / 3;
        const char *encoded = base64_encode(arena, arena_printf(arena, "%*s%s", (int)lead, "", value), length);
        add_form(arena, secrets, secret, arena_strndup(arena, encoded + first, length * 4 / 3 - first));
    }
}

static bool is_ordinary(const char *value)
{
    return strlen(value) < SHORTEST_LEARNT || randomness_of(value, strlen(value)) == LOOKS_ORDINARY;
}

void secrets_add(struct arena *arena, secret_list *secrets, const char *value, const char *variable)
{
    const char *stand_in = variable ? stand_in_for_variable(arena, variable, nullptr) : STAND_IN;
    /* Replay puts a variable's value back, but a short word such as "test" would still be all over the recording. */
    bool is_short_word = strlen(value) < SHORTEST_LEARNT && randomness_of(value, strlen(value)) == LOOKS_ORDINARY;
    secrets_register(arena, secrets,
                     (struct secret){value, stand_in, is_short_word ? nullptr : stand_in, is_ordinary(value)});
}

static void add_learnt(struct arena *arena, secret_list *secrets, const char *value, const char *data_stand_in)
{
    bool ordinary = is_ordinary(value);
    if (strlen(value) >= SHORTEST_LEARNT)
        secrets_register(arena, secrets,
                         (struct secret){value, STAND_IN, ordinary ? nullptr : data_stand_in, ordinary});
}

void secrets_learn(struct arena *arena, secret_list *secrets, const char *name, const char *value)
{
    enum name_kind kind = credential_name_kind(name);
    bool is_chosen = kind == NAME_PASSWORD || text_starts_with(value, "Basic ");
    if (kind != NAME_PASSWORD && strchr(value, ' '))
        value = strrchr(value, ' ') + 1; /* "Bearer TOKEN" */
    if (kind == NAME_CURSOR || strpbrk(value, kind == NAME_PASSWORD ? "" : "[{") ||
        !credential_is_parameter(REDACT_MESSAGE, name, value))
        return;
    add_learnt(arena, secrets, value,
               !credential_is_parameter(REDACT_REQUEST, name, value) ? nullptr
               : is_chosen                                           ? STAND_IN
                                                                     : stand_in_for_data(arena, value, strlen(value)));
}

void secrets_learn_cookie(struct arena *arena, secret_list *secrets, const char *name, const char *value)
{
    size_t length = strlen(value);
    secrets_learn(arena, secrets, name, value);
    if (length >= SHORTEST_SESSION_COOKIE && randomness_of(value, length) == LOOKS_RANDOM)
        add_learnt(arena, secrets, value, stand_in_for_data(arena, value, length));
}
