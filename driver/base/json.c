#include "base/json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"

/* The code unit of the \uXXXX escape at `text`, or -1. */
static long escaped_unit(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u')
        return -1;
    char digits[5] = {};
    for (int i = 0; i < 4; i++)
        if (!isxdigit((unsigned char)(digits[i] = text[i + 2])))
            return -1;
    return strtol(digits, nullptr, 16);
}

/* cJSON rejects a whole text for half a surrogate pair, and cuts a string short at \u0000. */
static void mend_escapes(char *text)
{
    while ((text = strchr(text, '\\')) && text[1]) {
        long unit = escaped_unit(text);
        if (unit >> 10 == 0xd800 >> 10 && escaped_unit(text + 6) >> 10 == 0xdc00 >> 10)
            text += 6;
        else if (unit == 0 || (unit >= 0xd800 && unit <= 0xdfff))
            memcpy(text + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
        text += 2;
    }
}

cJSON *json_parse_message(char *text, size_t length)
{
    mend_escapes(text);
    return cJSON_ParseWithLengthOpts(text, length + 1, nullptr, true);
}

static void delete_tree(void *json)
{
    cJSON_Delete(json);
}

cJSON *json_own(struct arena *arena, cJSON *json)
{
    arena_defer(arena, delete_tree, json);
    return json;
}

static void fail_at(const char *name, const char *text, const char *at, const char *cause, struct error *error)
{
    size_t line = 1, column = 1;
    for (; text < at; text++) {
        line += *text == '\n';
        column = *text == '\n' ? 1 : column + ((*text & 0xc0) != 0x80);
    }
    error_set(error, ERROR_INPUT, "%s:%zu:%zu: %s", name, line, column, cause);
}

static const char *last_token_before(const char *text, const char *at)
{
    while (at > text && isspace((unsigned char)at[-1]))
        at--;
    return at > text ? at - 1 : text;
}

/* cJSON reports only a position. Where it expected a key, that position is one too far. */
static const char *explain_syntax(const char *text, const char **at)
{
    if (*at > text && strchr("{,", *last_token_before(text, *at - 1)) && !strchr("\",[{: \t\r\n", (*at)[-1]))
        --*at;
    char found = **at;
    if (!text[strspn(text, " \t\r\n")])
        return "the file is empty";
    if (!found)
        return "the JSON ends too early: a closing bracket or quote is missing";
    if (strchr("}]", found) && *last_token_before(text, *at) == ',')
        return "JSON allows no comma before a closing bracket";
    if (strchr("/#", found))
        return "JSON has no comments: use a \"$comment\" key";
    if (strchr("[{", found) && strspn(text, "[{ \t\r\n") > JSON_MAX_DEPTH)
        return "the JSON is nested too deeply";
    return "this is not valid JSON: look for a missing comma, bracket or plain double quote";
}

static bool check_tree(struct arena *scratch, const cJSON *json, const struct json_place *place, int depth,
                       struct error *error)
{
    if (depth > JSON_MAX_DEPTH)
        return fail(error, ERROR_INPUT, "the JSON is nested deeper than the limit of %d levels", JSON_MAX_DEPTH);
    constexpr int FEW = 24; /* up to here, comparing keys is quicker than a table */
    struct table seen = {};
    struct json_place inner = {.parent = place};
    bool few = cJSON_GetArraySize(json) <= FEW;
    for (const cJSON *child = json->child; child; child = child->next, inner.index++) {
        inner.key = child->string;
        if (inner.key &&
            (few ? cJSON_GetObjectItemCaseSensitive(json, inner.key) != child
                 : table_get(&seen, inner.key) != nullptr) &&
            !json_is_annotation(inner.key))
            return fail(error, ERROR_INPUT, "%s: this key is given twice", json_place_print(scratch, &inner));
        if (inner.key && !few)
            table_set(scratch, &seen, inner.key, child);
        if (child->child && !check_tree(scratch, child, &inner, depth + 1, error))
            return false;
    }
    return true;
}

struct cursor {
    const char *at, *end;
};

/* Passes over the sign, if it comes next. */
static bool accept(struct cursor *cursor, char sign)
{
    cursor->at += strspn(cursor->at, " \t\r\n");
    if (*cursor->at != sign)
        return false;
    cursor->at++;
    return true;
}

static cJSON *next_value(struct cursor *cursor)
{
    return cJSON_ParseWithLengthOpts(cursor->at, (size_t)(cursor->end - cursor->at) + 1, &cursor->at, false);
}

struct pieces {
    const char *key;
    json_taker *take;
    void *context;
    struct error *error; /* set if an item is refused; else a failure is one of syntax */
    const char *name;
};

static bool take_items(struct cursor *cursor, const cJSON *head, const struct pieces *pieces)
{
    struct json_place array = {nullptr, pieces->key}, place = {&array};
    for (bool more = !accept(cursor, ']'); more; place.index++) {
        struct arena *scratch = arena_new();
        const cJSON *item = json_own(scratch, next_value(cursor));
        bool ok = item &&
                  (check_tree(scratch, item, &place, 3, pieces->error) ||
                   fail(pieces->error, ERROR_INPUT, "%s: %s", pieces->name, pieces->error->message)) &&
                  pieces->take(pieces->context, head, item, &place);
        arena_free(scratch);
        if (!ok || !((more = accept(cursor, ',')) || accept(cursor, ']')))
            return false;
    }
    return true;
}

static bool take_members(struct arena *arena, struct cursor *cursor, cJSON *head, const struct pieces *pieces)
{
    do {
        const char *key = cJSON_GetStringValue(json_own(arena, next_value(cursor)));
        if (!key || !accept(cursor, ':'))
            return false;
        bool in_pieces = text_equal(key, pieces->key) && accept(cursor, '[');
        if (!cJSON_AddItemToObject(head, key, in_pieces ? cJSON_CreateArray() : next_value(cursor)) ||
            (in_pieces && !take_items(cursor, head, pieces)))
            return false;
    } while (accept(cursor, ','));
    return accept(cursor, '}') && accept(cursor, '\0');
}

cJSON *json_parse_in_pieces(struct arena *arena, const char *name, char *text, size_t length, const char *key,
                            json_taker *take, void *context, struct error *error)
{
    size_t valid = text_valid_length(text, length);
    if (valid < length) {
        fail_at(name, text, text + valid, "this is not UTF-8 text: save the file as UTF-8", error);
        return nullptr;
    }
    struct cursor cursor = {text_after_mark(text), text + length};
    const char *start = cursor.at;
    mend_escapes(text);
    error->kind = ERROR_NONE;
    bool is_split = key && accept(&cursor, '{');
    cJSON *json = json_own(arena, is_split ? cJSON_CreateObject() : next_value(&cursor));
    if (is_split ? !take_members(arena, &cursor, json, &(struct pieces){key, take, context, error, name})
                 : !json || !accept(&cursor, '\0')) {
        if (!error->kind) {
            const char *cause = explain_syntax(start, &cursor.at);
            fail_at(name, start, cursor.at, cause, error);
        }
        return nullptr;
    }
    if (check_tree(arena, json, nullptr, 1, error))
        return json;
    error_set(error, ERROR_INPUT, "%s: %s", name, error->message);
    return nullptr;
}

cJSON *json_parse(struct arena *arena, const char *name, char *text, size_t length, struct error *error)
{
    return json_parse_in_pieces(arena, name, text, length, nullptr, nullptr, nullptr, error);
}

cJSON *json_read_file(struct arena *arena, const char *path, size_t limit, struct error *error)
{
    struct arena *scratch = arena_new();
    struct bytes text;
    cJSON *json = file_read(scratch, path, limit, &text, error)
                      ? json_parse(arena, path, (char *)text.data, text.length, error)
                      : nullptr;
    arena_free(scratch);
    return json;
}

cJSON *json_get(const cJSON *json, const char *path)
{
    while (json && *path) {
        size_t length = strcspn(path, ".");
        json = cJSON_IsObject(json) ? json->child : nullptr;
        while (json && (strncmp(json->string, path, length) != 0 || json->string[length]))
            json = json->next;
        path += length + (path[length] == '.');
    }
    return (cJSON *)json;
}

const char *json_string(const cJSON *json, const char *path)
{
    return text_or(cJSON_GetStringValue(json_get(json, path)), "");
}

double json_number(const cJSON *json, const char *path)
{
    json = json_get(json, path);
    return cJSON_IsNumber(json) ? json->valuedouble : 0;
}

int json_int(const cJSON *json, const char *path)
{
    json = json_get(json, path);
    return cJSON_IsNumber(json) ? json->valueint : 0;
}

bool json_true(const cJSON *json, const char *path)
{
    return cJSON_IsTrue(json_get(json, path));
}

int json_depth(const cJSON *json)
{
    int deepest = 0;
    for (const cJSON *child = json ? json->child : nullptr; child; child = child->next) {
        int depth = json_depth(child) + 1;
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

bool json_is_annotation(const char *key)
{
    return text_equal(key, "$comment") || text_equal(key, "$schema");
}

char *json_place_print(struct arena *arena, const struct json_place *place)
{
    if (!place)
        return arena_strdup(arena, "$");
    const char *parent = json_place_print(arena, place->parent);
    if (!place->key)
        return arena_printf(arena, "%s[%zu]", parent, place->index);
    if (!*place->key || strpbrk(place->key, " .[]\"/:"))
        return arena_printf(arena, "%s[%s]", parent, json_quote(arena, place->key));
    return arena_printf(arena, "%s.%s", parent, place->key);
}

void json_add_pair(cJSON *array, const char *name, const char *value)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", name);
    cJSON_AddStringToObject(json, "value", value);
    cJSON_AddItemToArray(array, json);
}
