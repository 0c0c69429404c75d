#include "base/shape.h"

#include <math.h>

static cJSON *write_value(const struct field *field, const void *value)
{
    const void *pointer = nullptr;
    switch (field->type) {
    case FIELD_NUMBER:
        return isfinite(*(const double *)value) ? cJSON_CreateNumber(*(const double *)value) : nullptr;
    case FIELD_INT:
        return cJSON_CreateNumber(*(const int *)value);
    case FIELD_BOOL:
        return cJSON_CreateBool(*(const bool *)value);
    case FIELD_ENUM:
        return cJSON_CreateString(field->choices[*(const int *)value]);
    case FIELD_OBJECT:
        return shape_write(field->shape, value);
    default:
        pointer = *(const void *const *)value;
    }
    if (!pointer)
        return nullptr;
    if (field->type == FIELD_STRING)
        return cJSON_CreateString(pointer);
    return field->type == FIELD_JSON ? cJSON_Duplicate(pointer, true) : shape_write(field->shape, pointer);
}

static cJSON *write_items(const struct field *field, const struct any_list *list)
{
    cJSON *json = field->count == FIELD_MAP ? cJSON_CreateObject() : cJSON_CreateArray();
    for (size_t i = 0; i < list->count; i++) {
        const char *item = list->items + i * field_item_size(field);
        cJSON *value = write_value(field, item + field_value_offset(field));
        if (field->count == FIELD_MAP)
            cJSON_AddItemToObjectCS(json, *(const char *const *)item, value);
        else
            cJSON_AddItemToArray(json, value);
    }
    return json;
}

static bool is_unset(const struct field *field, const void *member)
{
    if (field->count != FIELD_ONE)
        return ((const struct any_list *)member)->count == 0;
    if (field->type == FIELD_INT || field->type == FIELD_ENUM)
        return *(const int *)member == (int)field->initial;
    if (field->type == FIELD_BOOL)
        return *(const bool *)member == (field->initial != 0);
    return field->type == FIELD_NUMBER && *(const double *)member == field->initial;
}

static cJSON *write_field(const struct field *field, const void *member)
{
    cJSON *json = field->count == FIELD_ONE ? write_value(field, member) : write_items(field, member);
    return !json && field->nullable ? cJSON_CreateNull() : json;
}

static void write_fields(const struct shape *shape, const void *value, cJSON *json)
{
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        const void *member = (const char *)value + field->offset;
        if (!field->key)
            write_fields(field->shape, member, json);
        else if (!field->sparse || !is_unset(field, member))
            cJSON_AddItemToObjectCS(json, field->key, write_field(field, member));
    }
}

cJSON *shape_write(const struct shape *shape, const void *value)
{
    cJSON *json = or_out_of_memory(cJSON_CreateObject());
    write_fields(shape, value, json);
    return json;
}
