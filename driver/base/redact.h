/* Keeps credentials out of everything that is stored or printed. Redacting twice changes nothing more. */
#pragma once

#include "base/json.h"
#include "base/list.h"

struct secret {
    const char *value;
    const char *stand_in; /* what is shown in its place */
};
typedef LIST(struct secret) secret_list;

/* Registers a literal value, with its base64 and JSON forms. `variable` is the environment variable that held it,
 * or null. Values of under four characters cannot be told from ordinary text, and are not searched for. */
void secrets_add(struct arena *arena, secret_list *secrets, const char *value, const char *variable);

/* Whether a header, cookie, parameter or JSON key of this name usually holds a credential. */
bool redact_is_credential_name(const char *name);

/* `text` itself if it holds no credential, else a copy without them. `secrets` may be null. */
const char *redact_text(struct arena *arena, const secret_list *secrets, const char *text);
/* Replaces only the registered values. */
const char *redact_literals(struct arena *arena, const secret_list *secrets, const char *text);

/* Shortens redacted text to valid UTF-8 of about `max_bytes`, without leaving a stump that looks like a credential. */
const char *redact_clip(struct arena *arena, const char *text, size_t max_bytes);

/* Redacts every key and string of a tree in place, and returns the JSON path of each that changed. */
string_list redact_json(struct arena *arena, const secret_list *secrets, cJSON *json);
