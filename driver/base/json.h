/* cJSON with its traps closed. Every getter accepts null, so that paths into a message need no checks on the way. */
#pragma once

#include <cjson/cJSON.h>

#include "base/arena.h"
#include "base/error.h"

constexpr int JSON_MAX_DEPTH = 64;

struct json_place;

/* Parses what a browser or a program sent, rewriting in place the escapes that cJSON cannot hold. The caller deletes
 * the result, which is null if the text is not JSON. `text[length]` must be NUL. */
cJSON *json_parse_message(char *text, size_t length);
/* Parses a document strictly: UTF-8, no duplicate keys, bounded nesting. Errors give `name` and the place. */
[[nodiscard]] cJSON *json_parse(struct arena *arena, const char *name, char *text, size_t length, struct error *error);
/* Like json_parse, but gives the items of the array at the top-level `key` to `take` one by one, with the members that
 * came before it, and leaves that array empty. A large document then never exists as one tree. */
typedef bool json_taker(void *context, const cJSON *head, const cJSON *item, const struct json_place *place);
[[nodiscard]] cJSON *json_parse_in_pieces(struct arena *arena, const char *name, char *text, size_t length,
                                          const char *key, json_taker *take, void *context, struct error *error);
[[nodiscard]] cJSON *json_read_file(struct arena *arena, const char *path, size_t limit, struct error *error);
/* Has the arena delete the tree. */
cJSON *json_own(struct arena *arena, cJSON *json);

/* The member at a path of keys, such as "response.status". */
cJSON *json_get(const cJSON *json, const char *path);
/* The string there, or "". */
const char *json_string(const cJSON *json, const char *path);
/* The number there, or 0. */
double json_number(const cJSON *json, const char *path);
/* The same, cut to a whole number that an int can hold. */
int json_int(const cJSON *json, const char *path);
bool json_true(const cJSON *json, const char *path);

/* Appends {"name": ..., "value": ...}. */
void json_add_pair(cJSON *array, const char *name, const char *value);

/* 0 for a value that holds no other. */
int json_depth(const cJSON *json);

/* On one line. */
char *json_print(struct arena *arena, const cJSON *json);
/* Indented by two spaces, with short arrays and objects kept on one line, and a final newline. */
char *json_print_pretty(struct arena *arena, const cJSON *json);
/* Likewise, as it would stand that deep in a document, and without the newline. */
char *json_print_nested(struct arena *arena, const cJSON *json, size_t depth);
/* Likewise, but all on one line. */
char *json_print_flat(struct arena *arena, const cJSON *json);
/* With sorted keys and without "$comment" and "$schema": equal for documents that mean the same. */
char *json_print_canonical(struct arena *arena, const cJSON *json);
static inline const char *json_boolean(bool value)
{
    return value ? "true" : "false";
}
/* A JSON string literal, or `null` for null. */
char *json_quote(struct arena *arena, const char *text);

/* Where a value lies in its document: a chain of stack frames, printed only when something is wrong. */
struct json_place {
    const struct json_place *parent; /* null for a member of the root */
    const char *key;                 /* null for an array's item */
    size_t index;
};
/* Such as `$.scenarios[0].id`. null is the root. */
char *json_place_print(struct arena *arena, const struct json_place *place);
/* Whether the key is "$comment" or "$schema". */
bool json_is_annotation(const char *key);
