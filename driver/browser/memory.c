#include "browser/memory.h"

#include "browser/script.h"

/* One collection can leave what a finalizer or a weak callback frees for the next. */
constexpr int COLLECTIONS = 3;

bool target_heap_bytes(struct tab *tab, const char *session, double *bytes, struct error *error)
{
    script_release_values(tab, session);
    const struct cdp_call *call = nullptr;
    for (int i = 0; i <= COLLECTIONS; i++) {
        call = cdp_send(tab->cdp, tab->arena, session,
                        i < COLLECTIONS ? "HeapProfiler.collectGarbage" : "Runtime.getHeapUsage", "");
        if (!(session == tab->session ? tab_await : tab_await_reply)(tab, call, error))
            return false;
    }
    *bytes = json_number(call->result, "usedSize") + json_number(call->result, "backingStorageSize");
    return true;
}

bool tab_count_dom(struct tab *tab, double *nodes, double *listeners, struct error *error)
{
    const struct cdp_call *call = cdp_send(tab->cdp, tab->arena, tab->session, "Memory.getDOMCounters", "");
    if (!tab_await(tab, call, error))
        return false;
    *nodes = json_number(call->result, "nodes");
    *listeners = json_number(call->result, "jsEventListeners");
    return true;
}
