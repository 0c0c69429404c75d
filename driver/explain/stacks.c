#include "explain/stacks.h"

#include <string.h>

#include "base/redact.h"

constexpr int MAX_QUOTED_BYTES = 160;
constexpr int LEAST_FRAME_REQUESTS = 2;

static void explain_fault(struct inquiry *inquiry, const struct fault *fault, double size)
{
    struct arena *arena = inquiry->arena;
    struct origin top, own;
    if (!fault->stack.count || !origin_parse(arena, fault->stack.items[0], &top))
        return;
    const char *package = package_of(arena, top.file);
    const char *message =
        redact_clip(arena, arena_strndup(arena, fault->message, strcspn(fault->message, "\n")), MAX_QUOTED_BYTES);
    const char *verb = fault->code == FAULT_LEAK        ? "made what was never deleted"
                       : fault->code == FAULT_EXCEPTION ? "threw"
                                                        : "reported";
    if (package && origin_of_user(arena, &fault->stack, &own))
        inquiry_add_cause(inquiry, size, "%s called %s, which %s: %s", inquiry_name(inquiry, &own), package, verb,
                          message);
    else
        inquiry_add_cause(inquiry, size, "%s %s: %s", inquiry_name(inquiry, &top), verb, message);
}

void explain_faults(struct inquiry *inquiry)
{
    const struct sample *failure = series_failure(inquiry->new);
    /* The later ones often follow from the first. */
    double place = 0;
    for (int kind = 0; failure && kind < KIND_ALLOWED; kind++)
        FOR_EACH (fault, failure->errors[kind])
            explain_fault(inquiry, fault, RANK_ROOT + 1 / ++place);
}

static const struct sample *restless_pass(const struct series *series)
{
    return series && series->passes.count && series->passes.items->animated ? series->passes.items : nullptr;
}

void explain_restlessness(struct inquiry *inquiry)
{
    const struct sample *pass = restless_pass(inquiry->new);
    bool is_news = inquiry->old ? inquiry->old->passes.count && !restless_pass(inquiry->old)
                                : inquiry_weight(inquiry, "settledMs") > 0;
    if (!pass || !is_news || !pass->frame_requests.count)
        return;
    /* A library asks for the frames of the transitions that the user's function starts, however seldom. */
    bool is_named = false;
    FOR_EACH (request, pass->frame_requests) {
        if (package_of(inquiry->arena, request->origin.file) || request->amount < LEAST_FRAME_REQUESTS)
            continue;
        inquiry_add_cause(inquiry, RANK_ROOT + request->amount / pass->frame_requests.items->amount / 2,
                          "%s keeps asking for frames, so the page never rests",
                          inquiry_name(inquiry, &request->origin));
        is_named = true;
    }
    if (!is_named)
        inquiry_add_suspect(inquiry, 1, "the page never rests, and its frames are asked for in %s",
                            inquiry_name(inquiry, &pass->frame_requests.items->origin));
}
