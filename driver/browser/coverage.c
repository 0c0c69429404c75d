#include "browser/coverage.h"

#include "base/text.h"
#include "browser/console_text.h"

void target_count_blocks(struct tab *tab, const char *session)
{
    tab_post(tab, session, "Profiler.enable", "");
    tab_post(tab, session, "Profiler.startPreciseCoverage", "\"callCount\":true,\"detailed\":true");
}

const struct cdp_call *target_ask_blocks(struct tab *tab, struct arena *arena, const char *session)
{
    return cdp_send(tab->cdp, arena, session, "Profiler.takePreciseCoverage", "");
}

void blocks_read(const struct cdp_call *call, function_counter *count, void *context)
{
    const cJSON *scripts = json_get(call->result, "result"), *script = nullptr, *function = nullptr, *range = nullptr;
    struct arena *scratch = arena_new();
    struct covered_function covered = {};
    cJSON_ArrayForEach (script, scripts) {
        const char *url = json_string(script, "url");
        const cJSON *functions = text_equal(url, OUR_SCRIPT_URL) ? nullptr : json_get(script, "functions");
        cJSON_ArrayForEach (function, functions) {
            const cJSON *ranges = json_get(function, "ranges");
            covered.blocks.count = 0;
            cJSON_ArrayForEach (range, ranges)
                if (json_number(range, "count") > 0)
                    *PUSH(scratch, covered.blocks) =
                        (struct covered_block){json_int(range, "startOffset"), json_number(range, "count")};
            if (!covered.blocks.count)
                continue;
            covered.url = url;
            covered.script_id = json_string(script, "scriptId");
            covered.name = json_string(function, "functionName");
            covered.offset = json_int(ranges->child, "startOffset");
            count(context, &covered);
        }
    }
    arena_free(scratch);
}

const struct cdp_call *target_ask_source(struct tab *tab, struct arena *arena, const char *session,
                                         const char *script_id)
{
    tab_post(tab, session, "Debugger.enable", "");
    const struct cdp_call *call =
        cdp_send(tab->cdp, arena, session, "Debugger.getScriptSource", "\"scriptId\":%s", json_quote(arena, script_id));
    tab_post(tab, session, "Debugger.disable", "");
    return call;
}

const char *source_read(const struct cdp_call *call)
{
    return json_string(call ? call->result : nullptr, "scriptSource");
}
