#include "browser/profiler.h"

#include "base/table.h"
#include "base/text.h"
#include "browser/console_text.h"

constexpr int INTERVAL_US = 1000;

void target_start_profile(struct tab *tab, const char *session)
{
    tab_post(tab, session, "Profiler.enable", "");
    tab_post(tab, session, "Profiler.setSamplingInterval", "\"interval\":%d", INTERVAL_US);
    tab_post(tab, session, "Profiler.start", "");
}

const struct cdp_call *target_stop_profile(struct tab *tab, struct arena *arena, const char *session)
{
    return cdp_send(tab->cdp, arena, session, "Profiler.stop", "");
}

/* Samples are counted, not weighed by the time between them, of which a busy machine spends most on other things. */
profile_node_list profile_read(struct arena *arena, const struct cdp_call *call)
{
    const cJSON *all = json_get(call->result, "profile.nodes"), *json = nullptr, *child = nullptr;
    profile_node_list nodes = {NEW_ARRAY(arena, struct profile_node, (size_t)cJSON_GetArraySize(all))};
    struct table callers = {};
    cJSON_ArrayForEach (json, all) {
        const cJSON *frame = json_get(json, "callFrame"), *children = json_get(json, "children");
        const char *url = json_string(frame, "url");
        struct profile_node *node = &nodes.items[nodes.count++];
        *node = (struct profile_node){json_string(frame, "functionName"),
                                      text_equal(url, OUR_SCRIPT_URL) ? "" : url,
                                      json_int(frame, "lineNumber") + 1,
                                      json_int(frame, "columnNumber") + 1,
                                      json_number(json, "hitCount") * INTERVAL_US / 1000,
                                      table_get(&callers, arena_printf(arena, "%d", json_int(json, "id")))};
        cJSON_ArrayForEach (child, children)
            table_set(arena, &callers, arena_printf(arena, "%d", json_int(child, "")), node);
    }
    return nodes;
}
