#include "base/shape.h"

#include <stdio.h>

#include "base/text.h"

static cJSON *object_schema(const struct shape *shape, cJSON *definitions);

static cJSON *of_type(const char *type)
{
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static cJSON *reference(const struct shape *shape, cJSON *definitions)
{
    if (!json_get(definitions, shape->name)) {
        cJSON_AddNullToObject(definitions, shape->name); /* holds the place, for a shape that contains itself */
        cJSON_ReplaceItemInObjectCaseSensitive(definitions, shape->name, object_schema(shape, definitions));
    }
    char target[128];
    snprintf(target, sizeof target, "#/$defs/%s", shape->name);
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "$ref", target);
    return schema;
}

static cJSON *value_schema(const struct field *field, cJSON *definitions)
{
    static const char *const types[] = {[FIELD_STRING] = "string",
                                        [FIELD_NUMBER] = "number",
                                        [FIELD_INT] = "integer",
                                        [FIELD_BOOL] = "boolean",
                                        [FIELD_ENUM] = "string"};
    if (field->shape)
        return reference(field->shape, definitions);
    cJSON *schema = field->type == FIELD_JSON ? cJSON_CreateObject() : of_type(types[field->type]);
    if (field->max) {
        cJSON_AddNumberToObject(schema, "minimum", field->min);
        cJSON_AddNumberToObject(schema, "maximum", field->max);
    }
    if (field->choices) {
        cJSON *choices = cJSON_AddArrayToObject(schema, "enum");
        for (const char *const *choice = field->choices; *choice; choice++)
            cJSON_AddItemToArray(choices, cJSON_CreateString(*choice));
    }
    return schema;
}

static void allow_annotations(cJSON *schema)
{
    cJSON_AddTrueToObject(cJSON_AddObjectToObject(schema, "patternProperties"), "^\\$(comment|schema)$");
}

static cJSON *either_of(cJSON *first, cJSON *second)
{
    cJSON *schema = cJSON_CreateObject(), *forms = cJSON_AddArrayToObject(schema, "anyOf");
    cJSON_AddItemToArray(forms, first);
    cJSON_AddItemToArray(forms, second);
    return schema;
}

static cJSON *field_schema(const struct field *field, cJSON *definitions)
{
    cJSON *schema = value_schema(field, definitions);
    if (field->count != FIELD_ONE) {
        cJSON *item = schema;
        schema = of_type(field->count == FIELD_MAP ? "object" : "array");
        cJSON_AddItemToObject(schema, field->count == FIELD_MAP ? "additionalProperties" : "items", item);
    }
    if (field->count == FIELD_MAP)
        allow_annotations(schema);
    if (field->length) {
        cJSON_AddNumberToObject(schema, "minItems", (double)field->length);
        cJSON_AddNumberToObject(schema, "maxItems", (double)field->length);
    }
    if (field->nullable)
        schema = either_of(schema, of_type("null"));
    if (field->help)
        cJSON_AddStringToObject(schema, "description", field->help);
    return schema;
}

static void add_properties(const struct shape *shape, cJSON *properties, cJSON *required, cJSON *definitions)
{
    for (const struct field *field = shape->fields; field < shape->fields + shape->field_count; field++) {
        if (field->key)
            cJSON_AddItemToObject(properties, field->key, field_schema(field, definitions));
        else
            add_properties(field->shape, properties, required, definitions);
        if (field->required)
            cJSON_AddItemToArray(required, cJSON_CreateString(field->key));
    }
}

static cJSON *object_schema(const struct shape *shape, cJSON *definitions)
{
    cJSON *schema = of_type("object");
    cJSON *properties = cJSON_AddObjectToObject(schema, "properties");
    add_properties(shape, properties, cJSON_AddArrayToObject(schema, "required"), definitions);
    allow_annotations(schema);
    cJSON_AddItemToObject(schema, "additionalProperties",
                          shape->rest ? value_schema(shape->rest, definitions) : cJSON_CreateFalse());
    if (!shape->string_key && !shape->array_key)
        return schema;

    cJSON *either = cJSON_CreateObject(), *forms = cJSON_AddArrayToObject(either, "anyOf");
    const cJSON *property = nullptr;
    cJSON_ArrayForEach (property, properties)
        if (text_equal(property->string, shape->string_key) || text_equal(property->string, shape->array_key) ||
            text_equal(property->string, shape->number_key))
            cJSON_AddItemToArray(forms, cJSON_Duplicate(property, true));
    cJSON_AddItemToArray(forms, schema);
    return either;
}

cJSON *shape_schema(const struct shape *shape, const char *title)
{
    cJSON *schema = cJSON_CreateObject(), *definitions = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "$schema", "https://json-schema.org/draft/2020-12/schema");
    cJSON_AddStringToObject(schema, "title", title);
    cJSON *root = object_schema(shape, definitions);
    while (root->child) {
        cJSON *member = cJSON_DetachItemViaPointer(root, root->child);
        cJSON_AddItemToObject(schema, member->string, member);
    }
    cJSON_Delete(root);
    cJSON_AddItemToObject(schema, "$defs", definitions);
    return schema;
}
