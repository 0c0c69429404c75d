#include "measure/logs.h"

#include <string.h>

#include "base/text.h"

constexpr int MAX_DIALOGS = 50;
constexpr int MAX_DIALOG_BYTES = 500;

static const char *place(struct arena *scratch, const cJSON *json)
{
    const char *url = json_string(json, "url");
    if (!*url || text_starts_with(url, "data:"))
        return nullptr;
    return json_get(json, "lineNumber") ? arena_printf(scratch, "%s:%.0f", url, json_number(json, "lineNumber") + 1)
                                        : url;
}

/* The probe's own frames have no URL. */
static const char *source_of(struct arena *scratch, const cJSON *json)
{
    const cJSON *frames = json_get(json, "stackTrace.callFrames"), *frame = nullptr;
    cJSON_ArrayForEach (frame, frames)
        if (*json_string(frame, "url"))
            return place(scratch, frame);
    return place(scratch, json);
}

/* The browser cuts the middle out of a long value. What is left of a secret would not be recognised. */
static const char *preview_of(const cJSON *property)
{
    const char *value = json_string(property, "value");
    return strstr(value, "…") ? "…" : value;
}

static const char *describe_object(struct arena *scratch, const cJSON *object)
{
    const cJSON *value = json_get(object, "value"), *properties = json_get(object, "preview.properties"),
                *property = nullptr;
    const char *description = json_string(object, "description");
    if (value)
        return cJSON_IsString(value) ? value->valuestring : json_print(scratch, value);
    if (text_equal(json_string(object, "subtype"), "error")) {
        const char *stack = strstr(description, "\n    at ");
        return stack ? arena_strndup(scratch, description, (size_t)(stack - description)) : description;
    }
    struct buffer members = {};
    cJSON_ArrayForEach (property, properties)
        buffer_join(&members, ", ",
                    arena_printf(scratch, "%s: %s", json_string(property, "name"), preview_of(property)));
    if (members.length)
        return arena_printf(scratch, "%s {%s}", description, buffer_finish(&members, scratch));
    return *description ? description : json_string(object, "type");
}

/* Joins console arguments, filling in the first one's %s, %d and so on. */
static const char *format_arguments(struct arena *scratch, const cJSON *arguments)
{
    struct buffer out = {};
    const cJSON *next = arguments ? arguments->child : nullptr;
    const char *format = next ? describe_object(scratch, next) : "";
    next = next ? next->next : nullptr;
    for (const char *mark; next && (mark = strchr(format, '%')) && mark[1] && strchr("sdifoOc", mark[1]);
         next = next->next) {
        buffer_add(&out, format, (size_t)(mark - format));
        buffer_puts(&out, mark[1] == 'c' ? "" : describe_object(scratch, next));
        format = mark + 2;
    }
    buffer_puts(&out, format);
    for (; next; next = next->next)
        buffer_join(&out, " ", describe_object(scratch, next));
    return buffer_finish(&out, scratch);
}

static void on_console(struct visit *visit, struct arena *scratch, const cJSON *params)
{
    const char *type = json_string(params, "type");
    if (text_equal(type, "error") || text_equal(type, "assert"))
        visit_fault(visit, FAULT_CONSOLE, source_of(scratch, params), "console.%s: %s", type,
                    format_arguments(scratch, json_get(params, "args")));
}

static void on_exception(struct visit *visit, struct arena *scratch, const cJSON *details)
{
    const char *text = json_string(details, "text");
    const cJSON *exception = json_get(details, "exception");
    const char *thrown = exception ? describe_object(scratch, exception) : "";
    const char *message = strstr(text, thrown) ? text : arena_printf(scratch, "%s %s", text, thrown);
    visit_fault(visit, FAULT_PAGE, source_of(scratch, details), "%s",
                text_replace(scratch, message, "Uncaught (in promise)", "Unhandled rejection:"));
}

static bool is_gl_error(const char *text)
{
    static const char *const errors[] = {"INVALID_ENUM", "INVALID_VALUE", "INVALID_OPERATION", "OUT_OF_MEMORY",
                                         "INVALID_FRAMEBUFFER_OPERATION"};
    for (size_t i = 0; i < COUNT_OF(errors); i++)
        if (strstr(text, errors[i]))
            return true;
    return false;
}

static void on_log(struct visit *visit, struct arena *scratch, const cJSON *entry)
{
    const char *source = json_string(entry, "source"), *text = json_string(entry, "text");
    /* Requests and workers are reported by their own events, which say more. */
    if (text_equal(source, "network") || text_equal(source, "worker") || strstr(text, "blocked by CORS policy"))
        return;
    /* GL errors are logged as warnings, some after the context's address, which changes from load to load. */
    if (text_equal(source, "rendering") && is_gl_error(text))
        visit_fault(visit, FAULT_PAGE, source_of(scratch, entry), "GL error: %s",
                    text_trim(scratch, *text == '[' && strchr(text, ']') ? strchr(text, ']') + 1 : text));
    else if (text_equal(json_string(entry, "level"), "error"))
        visit_fault(visit, FAULT_CONSOLE, source_of(scratch, entry), "%s", text);
}

static void on_dialog(struct visit *visit, struct arena *scratch, const char *session, const cJSON *params)
{
    const char *type = json_string(params, "type");
    /* Dismissing the question whether to leave would cancel our own navigation. */
    cdp_post(visit->tab->cdp, session, "Page.handleJavaScriptDialog", "\"accept\":%s",
             text_equal(type, "beforeunload") ? "true" : "false");
    struct arena *arena = visit->sampler->arena;
    const char *dialog =
        sampler_tidy(scratch, visit->sampler, arena_printf(scratch, "%s: %s", type, json_string(params, "message")));
    if (visit->sample->dialogs.count < MAX_DIALOGS)
        *PUSH(arena, visit->sample->dialogs) = redact_clip(arena, dialog, MAX_DIALOG_BYTES);
}

void logs_observe(struct visit *visit, struct arena *scratch, const char *session, const char *method,
                  const cJSON *params)
{
    if (text_equal(method, "Runtime.consoleAPICalled"))
        on_console(visit, scratch, params);
    else if (text_equal(method, "Runtime.exceptionThrown") && !visit->damaged) /* our ending of a stuck script throws */
        on_exception(visit, scratch, json_get(params, "exceptionDetails"));
    else if (text_equal(method, "Log.entryAdded"))
        on_log(visit, scratch, json_get(params, "entry"));
    else if (text_equal(method, "Page.javascriptDialogOpening"))
        on_dialog(visit, scratch, session, params);
}

void logs_drop_echoes(struct sample *sample)
{
    fault_list *faults = &sample->errors[FAULT_PAGE];
    struct fault *echo = FIND(*faults, "Uncaught null");
    FOR_EACH (fault, *faults) {
        if (echo && fault != echo && text_equal(fault->source, echo->source)) {
            *echo = faults->items[--faults->count];
            return;
        }
    }
}
