#include "browser/script.h"

#include <string.h>

#include "base/text.h"
#include "browser/console_text.h"

#define OBJECT_GROUP "\"objectGroup\":\"framegate\""

static const char *quoted_as_ours(struct arena *arena, const char *source)
{
    return json_quote(arena, arena_printf(arena, "%s\n//# sourceURL=" OUR_SCRIPT_URL, source));
}

const struct cdp_call *script_start(struct tab *tab, const char *session, int context_id, const char *source,
                                    enum script_value value)
{
    struct arena *scratch = arena_new();
    const struct cdp_call *call = cdp_send(
        tab->cdp, tab->arena, session, "Runtime.evaluate", OBJECT_GROUP ",%s\"returnByValue\":%s,\"expression\":%s",
        context_id ? arena_printf(scratch, "\"contextId\":%d,\"awaitPromise\":true,", context_id) : "",
        json_boolean(value == SCRIPT_VALUE_WANTED), quoted_as_ours(scratch, source));
    arena_free(scratch);
    return call;
}

const cJSON *script_value(const struct cdp_call *call)
{
    return call ? json_get(call->result, "result.value") : nullptr;
}

const char *script_exception(struct arena *arena, const struct cdp_call *call)
{
    const cJSON *details = json_get(call->result, "exceptionDetails");
    if (!details)
        return nullptr;
    const char *text = json_string(details, "exception.description");
    return *text ? arena_strndup(arena, text, strcspn(text, "\n"))
                 : json_print(arena, json_get(details, "exception.value"));
}

bool script_has_syntax_error(const struct cdp_call *call)
{
    return text_equal(json_string(call->result, "exceptionDetails.exception.className"), "SyntaxError");
}

void script_add_to_documents(struct tab *tab, const char *session, const char *source)
{
    struct arena *scratch = arena_new();
    tab_post(tab, session, "Page.addScriptToEvaluateOnNewDocument", "\"source\":%s", quoted_as_ours(scratch, source));
    arena_free(scratch);
}

void script_add_binding(struct tab *tab, const char *session, const char *name)
{
    tab_post(tab, session, "Runtime.addBinding", "\"name\":\"%s\"", name);
}

void script_terminate(struct tab *tab, const char *session)
{
    tab_post(tab, session, "Runtime.terminateExecution", "");
}

void script_release_values(struct tab *tab, const char *session)
{
    tab_post(tab, session, "Runtime.discardConsoleEntries", "");
    tab_post(tab, session, "Runtime.releaseObjectGroup", OBJECT_GROUP);
}
