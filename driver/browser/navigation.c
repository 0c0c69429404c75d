#include "browser/navigation.h"

void target_watch(struct tab *tab, const char *session, enum target_kind kind)
{
    tab_post(tab, session, "Runtime.enable", "");
    tab_post(tab, session, "Log.enable", "");
    tab_post(tab, session, "Network.enable",
             "\"maxTotalBufferSize\":0,\"maxResourceBufferSize\":0,\"maxPostDataSize\":1");
    if (target_has_document(kind))
        tab_post(tab, session, "Page.enable", "");
}

void target_answer_dialog(struct tab *tab, const char *session, bool accept, const char *prompt_text)
{
    tab_post(tab, session, "Page.handleJavaScriptDialog", "\"accept\":%s,\"promptText\":%s", json_boolean(accept),
             json_quote(tab->arena, prompt_text));
}

bool tab_navigate(struct tab *tab, const char *url, struct navigation *navigation, struct error *error)
{
    tab->has_navigated = true;
    const struct cdp_call *call =
        cdp_send(tab->cdp, tab->arena, tab->session, "Page.navigate", "\"url\":%s", json_quote(tab->arena, url));
    if (!tab_await_reply(tab, call, error))
        return false;
    const char *problem = call->result ? json_string(call->result, "errorText") : call->problem;
    *navigation = (struct navigation){json_string(call->result, "loaderId"), *problem ? problem : nullptr};
    return true;
}

void tab_reload(struct tab *tab)
{
    tab_post(tab, tab->session, "Page.reload", "");
}

bool tab_clear_cache(struct tab *tab, struct error *error)
{
    return tab_await(tab, cdp_send(tab->cdp, tab->arena, tab->session, "Network.clearBrowserCache", ""), error);
}
