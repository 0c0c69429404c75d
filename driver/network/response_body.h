/* Takes the credentials out of a response's text, and leaves every other byte as it was. */
#pragma once

#include "base/redact.h"

const char *response_body_redact(struct arena *arena, const secret_list *secrets, const char *media_type,
                                 const char *text);
