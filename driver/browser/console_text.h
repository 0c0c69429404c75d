/* The protocol's console calls and exceptions, as the text that a console would show. */
#pragma once

#include "base/json.h"
#include "base/list.h"

/* The name that our own scripts have in a page. */
#define OUR_SCRIPT_URL "framegate:probe"

/* The script and line that a message came from, or "". */
const char *console_source(struct arena *arena, const cJSON *message);
/* The page's frames as "name (url:line:column)": of where its Error was made if it has one, else of the message. */
string_list console_stack(struct arena *arena, const cJSON *message);
/* Joins a call's arguments, filling in the first one's %s, %d and so on. */
const char *console_arguments(struct arena *arena, const cJSON *arguments);
const char *console_exception(struct arena *arena, const cJSON *details);
