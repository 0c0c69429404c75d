#include "measure/cpu_profile.h"

#include "browser/profiler.h"
#include "measure/function_tally.h"
#include "measure/origins.h"

/* Time goes to the innermost function of the user's, and without one to the outermost of a package. */
static void add_profile(struct function_tally *tally, struct site *site, const struct cdp_call *call)
{
    profile_node_list nodes = profile_read(tally->arena, call);
    struct origin *payers = NEW_ARRAY(tally->arena, struct origin, nodes.count);
    FOR_EACH (node, nodes) {
        struct origin *payer = &payers[node - nodes.items];
        if (node->caller)
            *payer = payers[node->caller - nodes.items];
        if (*node->url && node->line > 0) {
            struct origin origin = origin_of_function(site, node->name, node->url, node->line, node->column);
            if (!payer->file || !package_of(tally->arena, origin.file))
                *payer = origin;
        }
        if (payer->file && node->ms > 0)
            function_tally_add(tally, *payer, node->ms);
    }
}

bool cpu_profile_record(struct page *page, struct sampler *sampler, struct error *error)
{
    struct realms *realms = &page->realms;
    if (!realms_ask_targets(realms, page->arena, target_stop_profile, error))
        return false;
    struct function_tally tally = {page->arena};
    FOR_EACH (realm, realms->all)
        if ((*realm)->question)
            add_profile(&tally, sampler->site, (*realm)->question);
    *sampler->profile = function_tally_busiest(&tally, page->log);
    return true;
}
