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
    cJSON_ArrayForEach (script, scripts) {
        const char *url = json_string(script, "url");
        const cJSON *functions = text_equal(url, OUR_SCRIPT_URL) ? nullptr : json_get(script, "functions");
        cJSON_ArrayForEach (function, functions) {
            const cJSON *ranges = json_get(function, "ranges");
            double blocks = 0;
            cJSON_ArrayForEach (range, ranges)
                blocks += json_number(range, "count");
            if (blocks > 0)
                count(context, url, json_string(function, "functionName"), json_int(ranges->child, "startOffset"),
                      blocks);
        }
    }
}
