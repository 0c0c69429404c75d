#include "base/shape.h"

#include <limits.h>
#include <math.h>

#include "base/buffer.h"
#include "base/table.h"
#include "base/text.h"

bool reader_fail(struct reader *reader, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vprintf(reader->arena, format, arguments);
    va_end(arguments);
    struct json_place member = {reader->place, key};
    const char *place = json_place_print(reader->arena, key ? &member : reader->place);
    return fail(reader->error, ERROR_INPUT, "%s: %s: %s", reader->file, place, cause);
}

size_t field_value_offset(const struct field *field)
{
    return field->count == FIELD_MAP && field->type != FIELD_OBJECT ? sizeof(const char *) : 0;
}

size_t field_item_size(const struct field *field)
{
    if (field->type == FIELD_OBJECT)
        return field->shape->size;
    if (field->count == FIELD_MAP)
        return sizeof(struct pair);
    switch (field->type) {
    case FIELD_BOOL:
        return sizeof(bool);
    case FIELD_INT:
    case FIELD_ENUM:
        return sizeof(int);
    default:
        return field->type == FIELD_NUMBER ? sizeof(double) : sizeof(void *);
    }
}

void shape_init(const struct shape *shape, void *value)
{
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        void *member = (char *)value + field->offset;
        if (field->count != FIELD_ONE)
            continue;
        if (field->type == FIELD_NUMBER)
            *(double *)member = field->initial;
        else if (field->type == FIELD_INT || field->type == FIELD_ENUM)
            *(int *)member = (int)field->initial;
        else if (field->type == FIELD_BOOL)
            *(bool *)member = field->initial != 0;
        else if (field->type == FIELD_OBJECT)
            shape_init(field->shape, member);
    }
}

static bool expected(struct reader *reader, const char *what, const cJSON *json)
{
    const char *found = cJSON_IsString(json)   ? "a string"
                        : cJSON_IsArray(json)  ? "an array"
                        : cJSON_IsObject(json) ? "an object"
                                               : json_print(reader->arena, json);
    return reader_fail(reader, nullptr, "expected %s, found %s", what, found);
}

static bool read_number(struct reader *reader, const struct field *field, const cJSON *json, void *value)
{
    bool whole = field->type == FIELD_INT;
    double number = json->valuedouble;
    if (!cJSON_IsNumber(json) || !isfinite(number) || (whole && (number != floor(number) || fabs(number) > INT_MAX)))
        return expected(reader, whole ? "a whole number" : "a number", json);
    if (field->max && field->min == field->max && number != field->max)
        return reader_fail(reader, nullptr, "expected %.10g, found %.10g", field->max, number);
    if (field->max && (number < field->min || number > field->max))
        return reader_fail(reader, nullptr, "expected a number from %.10g to %.10g, found %.10g", field->min,
                           field->max, number);
    if (whole)
        *(int *)value = (int)number;
    else
        *(double *)value = number;
    return true;
}

static bool read_enum(struct reader *reader, const struct field *field, const cJSON *json, int *value)
{
    int index = text_index(field->choices, cJSON_GetStringValue(json));
    if (index >= 0) {
        *value = index;
        return true;
    }
    struct buffer choices = {};
    for (const char *const *choice = field->choices; *choice; choice++)
        buffer_join(&choices, ", ", json_quote(reader->arena, *choice));
    return reader_fail(reader, nullptr, "expected one of %s", buffer_finish(&choices, reader->arena));
}

static bool read_string(struct reader *reader, const char *text, const char **value)
{
    *value = reader->expand ? reader->expand(reader, text) : arena_strdup(reader->arena, text);
    return *value != nullptr;
}

static bool expand_tree(struct reader *reader, cJSON *json)
{
    const char *text = nullptr;
    if (cJSON_IsString(json))
        return read_string(reader, json->valuestring, &text) && cJSON_SetValuestring(json, text);
    for (cJSON *child = json->child; child; child = child->next)
        if (!expand_tree(reader, child))
            return false;
    return true;
}

static bool read_json(struct reader *reader, const cJSON *json, cJSON **value)
{
    *value = json_own(reader->arena, or_out_of_memory(cJSON_Duplicate(json, true)));
    return !reader->expand || expand_tree(reader, *value);
}

/* `fresh` is false for a member of a struct, which has its initial or inherited value already. */
static bool read_value(struct reader *reader, const struct field *field, const cJSON *json, void *value, bool fresh)
{
    switch (field->type) {
    case FIELD_STRING:
        return cJSON_IsString(json) ? read_string(reader, json->valuestring, value)
                                    : expected(reader, "a string", json);
    case FIELD_NUMBER:
    case FIELD_INT:
        return read_number(reader, field, json, value);
    case FIELD_BOOL:
        *(bool *)value = cJSON_IsTrue(json);
        return cJSON_IsBool(json) || expected(reader, "true or false", json);
    case FIELD_ENUM:
        return read_enum(reader, field, json, value);
    case FIELD_JSON:
        return read_json(reader, json, value);
    case FIELD_POINTER:
        *(void **)value = arena_alloc(reader->arena, field->shape->size);
        return shape_read(reader, field->shape, json, *(void **)value);
    default:
        return (fresh ? shape_read : shape_read_over)(reader, field->shape, json, value);
    }
}

static bool read_item(struct reader *reader, const struct field *field, const cJSON *json, struct any_list *list)
{
    char *item = list_push(reader->arena, list, field_item_size(field));
    return (field->count != FIELD_MAP || read_string(reader, json->string, (const char **)item)) &&
           read_value(reader, field, json, item + field_value_offset(field), true);
}

static bool read_items(struct reader *reader, const struct field *field, const cJSON *json, struct any_list *list)
{
    bool map = field->count == FIELD_MAP, ok = true;
    if (map ? !cJSON_IsObject(json) : !cJSON_IsArray(json))
        return expected(reader, map ? "an object" : "an array", json);
    size_t count = (size_t)cJSON_GetArraySize(json), size = field_item_size(field);
    if (field->length && count != field->length)
        return reader_fail(reader, nullptr, "expected %zu items, found %zu", field->length, count);
    *list = (struct any_list){arena_alloc(reader->arena, size_of_array(count, size)), 0, count};
    struct json_place place = {reader->place};
    reader->place = &place;
    for (const cJSON *child = json->child; ok && child; child = child->next, place.index++)
        ok = json_is_annotation(place.key = child->string) || read_item(reader, field, child, list);
    reader->place = place.parent;
    return ok;
}

static bool read_field(struct reader *reader, const struct field *field, const cJSON *json, void *member)
{
    return field->count == FIELD_ONE ? read_value(reader, field, json, member, false)
                                     : read_items(reader, field, json, member);
}

static bool salvage(const struct field *field, void *member)
{
    if (field->count != FIELD_ONE)
        *(struct any_list *)member = (struct any_list){};
    else if (field->type == FIELD_STRING || field->type == FIELD_POINTER)
        *(const void **)member = field->required ? "" : nullptr;
    return true;
}

/* `only`, if not null, is the key for which the whole of `json` stands. */
static bool read_fields(struct reader *reader, const struct shape *shape, const cJSON *json, const char *only,
                        void *value)
{
    bool ok = true;
    for (const struct field *field = shape->fields; ok && field < shape->fields + shape->field_count; field++) {
        void *member = (char *)value + field->offset;
        if (!field->key) {
            ok = read_fields(reader, field->shape, json, only, member);
            continue;
        }
        const cJSON *given = !only ? json_get(json, field->key) : text_equal(only, field->key) ? json : nullptr;
        if (field->nullable && cJSON_IsNull(given))
            continue;
        struct json_place place = {reader->place, field->key};
        reader->place = only || !given ? place.parent : &place;
        ok = given ? read_field(reader, field, given, member)
                   : !field->required || reader_fail(reader, nullptr, "the key \"%s\" is missing", field->key);
        reader->place = place.parent;
        if (!ok && reader->salvage)
            ok = salvage(field, member);
    }
    return ok && (!shape->check || shape->check(reader, json, value));
}

static bool has_key(const struct shape *shape, const char *key)
{
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++)
        if (field->key ? text_equal(field->key, key) : has_key(field->shape, key))
            return true;
    return false;
}

static void list_keys(struct arena *arena, const struct shape *shape, string_list *keys)
{
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (field->key)
            *PUSH(arena, *keys) = field->key;
        else
            list_keys(arena, field->shape, keys);
    }
}

static bool fail_unknown_key(struct reader *reader, const struct shape *shape, const char *key)
{
    string_list keys = {};
    list_keys(reader->arena, shape, &keys);
    return reader_fail(reader, key, "unknown key; the nearest valid key is \"%s\"", text_nearest(&keys, key));
}

/* A member that has no field of its own. */
static bool read_other(struct reader *reader, const struct shape *shape, const cJSON *member, void *value)
{
    const struct field *rest = shape->rest;
    if (!rest || (rest->type == FIELD_OBJECT && !cJSON_IsObject(member)))
        return reader->lenient || fail_unknown_key(reader, shape, member->string);
    struct json_place place = {reader->place, member->string};
    reader->place = &place;
    bool ok = read_item(reader, rest, member, (struct any_list *)((char *)value + rest->offset));
    reader->place = place.parent;
    return ok;
}

bool shape_read_over(struct reader *reader, const struct shape *shape, const cJSON *json, void *value)
{
    if (shape->prepare)
        shape->prepare(reader, value);
    const char *only = cJSON_IsString(json)   ? shape->string_key
                       : cJSON_IsArray(json)  ? shape->array_key
                       : cJSON_IsNumber(json) ? shape->number_key
                                              : nullptr;
    if (!only && !cJSON_IsObject(json))
        return expected(reader, shape->string_key ? "a string or an object" : "an object", json);
    bool looks_for_others = !only && (shape->rest || !reader->lenient);
    for (const cJSON *child = looks_for_others ? json->child : nullptr; child; child = child->next)
        if (!has_key(shape, child->string) && !json_is_annotation(child->string) &&
            !read_other(reader, shape, child, value))
            return false;
    return read_fields(reader, shape, json, only, value);
}

bool shape_read(struct reader *reader, const struct shape *shape, const cJSON *json, void *value)
{
    shape_init(shape, value);
    return shape_read_over(reader, shape, json, value);
}

void *shape_read_file(struct arena *arena, const struct shape *shape, const char *path, const cJSON **json,
                      struct error *error)
{
    const cJSON *document = json_read_file(arena, path, INPUT_FILE_LIMIT, error);
    void *value = arena_alloc(arena, shape->size);
    if (json)
        *json = document;
    return document && shape_read(&(struct reader){arena, path, error}, shape, document, value) ? value : nullptr;
}

bool reader_check_ids(struct reader *reader, const char *key, const void *list, size_t item_size)
{
    const struct any_list *any = list;
    struct table seen = {};
    for (size_t i = 0; i < any->count; i++) {
        const char *id = *(const char *const *)(any->items + i * item_size);
        if (!*id || table_get(&seen, id))
            return reader_fail(reader, key, "the name \"%s\" is %s", id, *id ? "given twice" : "empty");
        table_set(reader->arena, &seen, id, id);
    }
    return any->count || reader_fail(reader, key, "at least one is needed");
}
