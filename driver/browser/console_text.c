#include "browser/console_text.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

static bool is_of_the_page(const cJSON *json)
{
    return *json_string(json, "url") && !text_equal(json_string(json, "url"), OUR_SCRIPT_URL);
}

static const char *place(struct arena *arena, const cJSON *json)
{
    const char *url = json_string(json, "url");
    if (!is_of_the_page(json) || text_starts_with(url, "data:"))
        return "";
    return json_get(json, "lineNumber") ? arena_printf(arena, "%s:%.0f", url, json_number(json, "lineNumber") + 1)
                                        : url;
}

const char *console_source(struct arena *arena, const cJSON *message)
{
    const cJSON *frames = json_get(message, "stackTrace.callFrames"), *frame = nullptr;
    cJSON_ArrayForEach (frame, frames)
        if (is_of_the_page(frame))
            return place(arena, frame);
    return place(arena, message);
}

static const char *stack_of_error(const cJSON *object)
{
    return text_equal(json_string(object, "subtype"), "error") ? strstr(json_string(object, "description"), "\n    at ")
                                                               : nullptr;
}

string_list console_stack(struct arena *arena, const cJSON *message)
{
    const cJSON *arguments = json_get(message, "args"), *frames = json_get(message, "stackTrace.callFrames"),
                *item = nullptr;
    const char *of_error = stack_of_error(json_get(message, "exception"));
    cJSON_ArrayForEach (item, arguments)
        of_error = text_or(of_error, stack_of_error(item));
    if (of_error)
        return text_split(arena, of_error, "\n");
    string_list stack = {};
    cJSON_ArrayForEach (item, frames)
        if (is_of_the_page(item))
            *PUSH(arena, stack) =
                arena_printf(arena, "%s (%s:%.0f:%.0f)", json_string(item, "functionName"), json_string(item, "url"),
                             json_number(item, "lineNumber") + 1, json_number(item, "columnNumber") + 1);
    return stack;
}

/* The browser cuts the middle out of a long value. What is left of a secret would not be recognised. */
static const char *preview_of(const cJSON *property)
{
    const char *value = json_string(property, "value");
    return strstr(value, "…") ? "…" : value;
}

static const char *describe_object(struct arena *arena, const cJSON *object)
{
    const cJSON *value = json_get(object, "value"), *properties = json_get(object, "preview.properties"),
                *property = nullptr;
    const char *description = json_string(object, "description");
    if (value)
        return cJSON_IsString(value) ? value->valuestring : json_print(arena, value);
    if (text_equal(json_string(object, "subtype"), "error")) {
        const char *stack = stack_of_error(object);
        return stack ? arena_strndup(arena, description, (size_t)(stack - description)) : description;
    }
    struct buffer members = {};
    cJSON_ArrayForEach (property, properties)
        buffer_join(&members, ", ", arena_printf(arena, "%s: %s", json_string(property, "name"), preview_of(property)));
    if (members.length)
        return arena_printf(arena, "%s {%s}", description, buffer_finish(&members, arena));
    return *description ? description : json_string(object, "type");
}

const char *console_arguments(struct arena *arena, const cJSON *arguments)
{
    struct buffer out = {};
    const cJSON *next = arguments ? arguments->child : nullptr;
    const char *format = next ? describe_object(arena, next) : "";
    next = next ? next->next : nullptr;
    for (const char *mark; next && (mark = strchr(format, '%')) && mark[1] && strchr("sdifoOc", mark[1]);
         next = next->next) {
        buffer_add(&out, format, (size_t)(mark - format));
        buffer_puts(&out, mark[1] == 'c' ? "" : describe_object(arena, next));
        format = mark + 2;
    }
    buffer_puts(&out, format);
    for (; next; next = next->next)
        buffer_join(&out, " ", describe_object(arena, next));
    return buffer_finish(&out, arena);
}

const char *console_exception(struct arena *arena, const cJSON *details)
{
    const char *text = json_string(details, "text");
    const cJSON *exception = json_get(details, "exception");
    const char *thrown = exception ? describe_object(arena, exception) : "";
    const char *message = strstr(text, thrown) ? text : arena_printf(arena, "%s %s", text, thrown);
    return text_replace(arena, message, "Uncaught (in promise)", "Unhandled rejection:");
}
