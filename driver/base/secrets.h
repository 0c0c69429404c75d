/* Values that are known to be secret, in the forms in which they may turn up. */
#pragma once

#include "base/list.h"

struct secret {
    const char *value;
    const char *stand_in;      /* what a message shows in its place */
    const char *data_stand_in; /* what a recording holds in its place; null if it stays there */
    bool is_ordinary;          /* it could stand in any file by chance, so finding it there proves nothing */
};
typedef LIST(struct secret) secret_list;

/* Registers the value with its base64 and JSON forms. Under four characters, it cannot be told from other text. */
void secrets_register(struct arena *arena, secret_list *secrets, struct secret secret);
/* Registers what is surely a credential. `variable` is the environment variable that held it, or null. */
void secrets_add(struct arena *arena, secret_list *secrets, const char *value, const char *variable);
/* Registers the value of a parameter, a header or a stored item, if it and its name are those of a credential. */
void secrets_learn(struct arena *arena, secret_list *secrets, const char *name, const char *value);
/* Likewise, but a session's cookie can have any name. */
void secrets_learn_cookie(struct arena *arena, secret_list *secrets, const char *name, const char *value);
