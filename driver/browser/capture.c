#include "browser/capture.h"

#include "base/digest.h"

static const char categories[] =
    "\"devtools.timeline\",\"disabled-by-default-devtools.timeline\",\"v8.execute\",\"loading\","
    "\"disabled-by-default-devtools.timeline.frame\",\"blink.user_timing\",\"gpu\"";

bool tab_screenshot(struct tab *tab, struct arena *arena, struct bytes *png, struct error *error)
{
    tab->awaited = "a screenshot";
    const struct cdp_call *call = cdp_send(tab->cdp, arena, tab->session, "Page.captureScreenshot",
                                           "\"format\":\"png\",\"optimizeForSpeed\":true");
    if (!tab_await(tab, call, error))
        return false;
    *png = base64_decode(arena, json_string(call->result, "data"));
    return true;
}

bool tab_start_tracing(struct tab *tab, struct error *error)
{
    tab_post(tab, tab->session, "Profiler.enable", "");
    tab_post(tab, tab->session, "Profiler.start", "");
    tab_post(tab, tab->session, "Page.startScreencast",
             "\"format\":\"jpeg\",\"quality\":70,\"maxWidth\":480,\"maxHeight\":480");
    return tab_await(tab,
                     cdp_send(tab->cdp, tab->arena, tab->session, "Tracing.start",
                              "\"traceConfig\":{\"excludedCategories\":[\"*\"],\"includedCategories\":[%s]}",
                              categories),
                     error);
}

void tab_acknowledge_screen_frame(struct tab *tab, int id)
{
    tab_post(tab, tab->session, "Page.screencastFrameAck", "\"sessionId\":%d", id);
}

bool tab_stop_tracing(struct tab *tab, const cJSON **profile, struct error *error)
{
    const struct cdp_call *call = cdp_send(tab->cdp, tab->arena, tab->session, "Profiler.stop", "");
    tab_post(tab, tab->session, "Tracing.end", "");
    if (!tab_await_reply(tab, call, error))
        return false;
    *profile = json_get(call->result, "profile");
    return true;
}
