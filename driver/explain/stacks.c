#include "explain/stacks.h"

#include <string.h>

#include "base/redact.h"

constexpr int MAX_QUOTED_BYTES = 160;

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
        inquiry_add_cause(inquiry, size, "%s called %s, which %s: %s", origin_describe(arena, &own), package, verb,
                          message);
    else
        inquiry_add_cause(inquiry, size, "%s %s: %s", origin_describe(arena, &top), verb, message);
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
