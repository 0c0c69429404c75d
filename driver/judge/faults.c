#include "judge/faults.h"

#include <string.h>

#include "base/text.h"

/* A fault that we found ourselves is not let through by a pattern that was meant for a library's message: it has to
 * be named by the whole of its heading. */
static bool is_named(const char *text, const string_list *patterns)
{
    size_t length = strcspn(text, ":");
    FOR_EACH (pattern, *patterns)
        if (strlen(*pattern) == length && strncmp(*pattern, text, length) == 0)
            return true;
    return false;
}

enum fault_kind judge_fault(const struct fault_facts *facts, const string_list *texts, const string_list *allow_errors)
{
    enum fault_kind kind = fault_kind_of(facts->code);
    if (facts->ends_journey || facts->code == FAULT_GPU_CRASHED || facts->code == FAULT_INVARIANT_FALSE)
        return kind;
    bool allowed = facts->is_intended;
    FOR_EACH (text, *texts)
        allowed |= kind == KIND_JOURNEY ? is_named(*text, allow_errors) : text_matches_any(*text, allow_errors);
    return allowed ? KIND_ALLOWED : kind;
}

/* A nested worker's exception is thrown again, as null, in the worker that started it; either may arrive first. */
static void drop_echo(fault_list *faults)
{
    FOR_EACH (echo, *faults) {
        FOR_EACH (fault, *faults) {
            if (echo->code == FAULT_NULL_THROWN && fault != echo && text_equal(fault->source, echo->source)) {
                *echo = faults->items[--faults->count];
                return;
            }
        }
    }
}

/* Whatever else went wrong with the journey followed from a crash. */
static void keep_only_crash(fault_list *faults)
{
    FOR_EACH (fault, *faults) {
        if (fault->code == FAULT_PAGE_CRASHED) {
            *faults = (fault_list){fault, 1};
            return;
        }
    }
}

void judge_sample(struct sample *sample)
{
    drop_echo(&sample->errors[KIND_PAGE]);
    keep_only_crash(&sample->errors[KIND_JOURNEY]);
    sample->passed = !sample_has_faults(sample);
}
