#include "measure/stored_databases.h"

#include "capture/scripts.h"
#include "measure/credentials.h"

bool stored_databases_exist(const struct storage_state *storage)
{
    FOR_EACH (origin, storage->origins)
        if (origin_has_databases(origin))
            return true;
    return false;
}

static bool restore_origin(struct page *page, const struct stored_origin *origin, struct error *error)
{
    struct arena *arena = page->arena;
    const char *name = credentials_origin(arena, origin, page->options.url);
    page_restart_timeout(page);
    page->tab->awaited = "the storage state's databases";
    if (!page_navigate(page, arena_printf(arena, "%s" ROUTER_BLANK_PATH, name), error))
        return false;
    const char *source = arena_printf(arena, "%s({\"databases\":%s,\"files\":%s})", script_databases,
                                      origin->databases ? json_print(arena, origin->databases) : "null",
                                      origin->files ? json_print(arena, origin->files) : "null");
    const struct realm *top = page->realms.top;
    const struct cdp_call *call = script_start(page->tab, top->session, top->context_id, source, SCRIPT_VALUE_DROPPED);
    while (!call->done)
        if (!page_serve(page, call, error))
            return false;
    const char *problem = call->result ? script_exception(arena, call) : call->problem;
    return !problem || fail(error, ERROR_INPUT, "%s: what was stored for %s cannot be restored: %s",
                            page->log->settings->storage_state_path, origin->origin, problem);
}

bool stored_databases_restore(struct page *page, struct error *error)
{
    FOR_EACH (origin, page->log->settings->storage.origins)
        if (origin_has_databases(origin) && !restore_origin(page, origin, error))
            return false;
    return true;
}
