/* Keeps credentials out of everything that is stored or printed. Redacting twice changes nothing more.
 * Each function gives back the very text that it was given if that holds no credential. `secrets` may be null. */
#pragma once

#include "base/buffer.h"
#include "base/credential_patterns.h"
#include "base/json.h"
#include "base/secrets.h"

/* `name`, if not null, is that of the JSON member whose value the text is. */
const char *redact_as(struct arena *arena, enum redaction use, const secret_list *secrets, const char *name,
                      const char *text);
/* For a message. */
const char *redact_text(struct arena *arena, const secret_list *secrets, const char *text);
/* Replaces only the registered values. */
const char *redact_literals(struct arena *arena, enum redaction use, const secret_list *secrets, const char *text);
/* Overwrites the registered values in place, for data that must keep its length. */
void redact_bytes(const secret_list *secrets, struct bytes data);

/* Shortens redacted text to valid UTF-8 of about `max_bytes`, without leaving a stump that looks like a credential. */
const char *redact_clip(struct arena *arena, const char *text, size_t max_bytes);

/* Redacts every key and string of a tree in place, and returns the JSON path of each that changed. */
string_list redact_json_as(struct arena *arena, enum redaction use, const secret_list *secrets, cJSON *json);
/* For a message. */
string_list redact_json(struct arena *arena, const secret_list *secrets, cJSON *json);
