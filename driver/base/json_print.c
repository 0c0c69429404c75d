/* The printing half of json.h. */
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/json.h"
#include "base/list.h"

/* From this depth on, an array's items are a line each however long: the steps of a corpus, the samples of a report. */
constexpr int LINE_WIDTH = 120;
constexpr int ROW_DEPTH = 4;

char *json_print(struct arena *arena, const cJSON *json)
{
    if (!json)
        return arena_strdup(arena, "null");
    char *text = or_out_of_memory(cJSON_PrintUnformatted(json));
    arena_defer(arena, free, text);
    return text;
}

static cJSON string_node(const char *text)
{
    return (cJSON){.type = text ? cJSON_String : cJSON_NULL, .valuestring = (char *)text};
}

char *json_quote(struct arena *arena, const char *text)
{
    cJSON string = string_node(text);
    return json_print(arena, &string);
}

static bool needs_escapes(const char *text)
{
    while ((unsigned char)*text >= ' ' && *text != '"' && *text != '\\')
        text++;
    return *text;
}

static void add_leaf(struct buffer *out, const cJSON *json)
{
    if (cJSON_IsNumber(json)) {
        buffer_add_number(out, json->valuedouble);
    } else if (cJSON_IsString(json) && json->valuestring && !needs_escapes(json->valuestring)) {
        buffer_add(out, "\"", 1);
        buffer_puts(out, json->valuestring);
        buffer_add(out, "\"", 1);
    } else {
        char small[64], *text = cJSON_PrintPreallocated((cJSON *)json, small, sizeof small - 8, false)
                                    ? nullptr
                                    : or_out_of_memory(cJSON_PrintUnformatted(json));
        buffer_puts(out, text ? text : small);
        free(text);
    }
}

static void add_key(struct buffer *out, const cJSON *parent, const cJSON *member)
{
    if (!cJSON_IsObject(parent))
        return;
    cJSON key = string_node(member->string);
    add_leaf(out, &key);
    buffer_puts(out, ": ");
}

/* About how many columns the value takes on one line; the count stops once it is past `room`. */
static size_t flat_width(const cJSON *json, size_t room)
{
    if (!json->child)
        return cJSON_IsString(json) ? strnlen(json->valuestring, room) + 2 : 5;
    size_t width = 2;
    for (const cJSON *child = json->child; child && width <= room; child = child->next)
        width += (child->string ? strlen(child->string) + 6 : 2) + flat_width(child, room - width);
    return width;
}

static void add_break(struct buffer *out, size_t depth)
{
    buffer_puts(out, "\n");
    for (size_t i = 0; i < depth; i++)
        buffer_puts(out, "  ");
}

static void add_pretty(struct buffer *out, const cJSON *json, size_t depth, bool flat)
{
    if (!json->child) {
        add_leaf(out, json);
        return;
    }
    bool object = cJSON_IsObject(json);
    flat = flat || (depth >= ROW_DEPTH && !json->string) ||
           (depth &&
            2 * depth + (json->string ? strlen(json->string) + 4 : 0) + flat_width(json, LINE_WIDTH) < LINE_WIDTH);
    buffer_puts(out, object ? "{" : "[");
    for (const cJSON *child = json->child; child; child = child->next) {
        if (!flat)
            add_break(out, depth + 1);
        else if (object || child != json->child)
            buffer_puts(out, " ");
        add_key(out, json, child);
        add_pretty(out, child, depth + 1, flat);
        buffer_puts(out, child->next ? "," : "");
    }
    if (!flat)
        add_break(out, depth);
    buffer_puts(out, !object ? "]" : flat ? " }" : "}");
}

char *json_print_pretty(struct arena *arena, const cJSON *json)
{
    struct buffer out = {};
    add_pretty(&out, json, 0, false);
    buffer_puts(&out, "\n");
    return buffer_finish(&out, arena);
}

char *json_print_nested(struct arena *arena, const cJSON *json, size_t depth)
{
    struct buffer out = {};
    add_pretty(&out, json, depth, false);
    return buffer_finish(&out, arena);
}

char *json_print_flat(struct arena *arena, const cJSON *json)
{
    struct buffer out = {};
    add_pretty(&out, json, 0, true);
    return buffer_finish(&out, arena);
}

static void add_canonical(struct arena *scratch, struct buffer *out, const cJSON *json)
{
    if (!cJSON_IsObject(json) && !cJSON_IsArray(json)) {
        add_leaf(out, json);
        return;
    }
    LIST(struct {
        const char *key;
        const cJSON *value;
    })
    members = {};
    for (const cJSON *child = json->child; child; child = child->next)
        if (!json_is_annotation(child->string))
            *PUSH(scratch, members) = (typeof(*members.items)){child->string, child};
    if (cJSON_IsObject(json))
        SORT_BY_NAME(members);
    buffer_puts(out, cJSON_IsObject(json) ? "{" : "[");
    FOR_EACH (member, members) {
        buffer_puts(out, member == members.items ? "" : ", ");
        add_key(out, json, member->value);
        add_canonical(scratch, out, member->value);
    }
    buffer_puts(out, cJSON_IsObject(json) ? "}" : "]");
}

char *json_print_canonical(struct arena *arena, const cJSON *json)
{
    struct arena *scratch = arena_new();
    struct buffer out = {};
    add_canonical(scratch, &out, json);
    arena_free(scratch);
    return buffer_finish(&out, arena);
}
