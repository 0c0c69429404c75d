#include "ci/references/preflight.h"

#include "ci/references/input.h"
#include "ci/references/pins.h"
#include "ci/references/rules.h"
#include "config/corpus.h"

bool references_preflight(struct arena *arena, const struct corpus *corpus, struct report *report, struct error *error)
{
    if (!corpus->references)
        return true;
    struct reference_corpus *references = references_open(arena, corpus_path(arena, corpus, corpus->references), error);
    if (!references)
        return false;
    struct pins pins = pins_read(arena, references);
    struct reference_report *found = gate_references(arena, references, &pins, nullptr);
    report->references = &found->availability;
    FOR_EACH (check, found->checklist.checks)
        if (check->status == STATUS_FAILED)
            report_add(arena, report, nullptr, GATE_REFERENCES, LEVEL_FAILURE, "%s: %s: %s", corpus->references,
                       check->name, check->detail);
    return true;
}
