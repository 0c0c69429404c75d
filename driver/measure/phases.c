#include "measure/phases.h"

#include "measure/flicker.h"

bool phases_begin(struct phases *phases, struct page *page, const struct step *step, double start_at,
                  struct error *error)
{
    if (step && !phases_are_measured(phases))
        return true;
    if (step && (!page_update_counts(page, error) || !flicker_take(page, phases_step(phases), step, error)))
        return false;
    *PUSH(page->arena, phases->all) = (struct phase){step, start_at, page_counts(page)};
    return true;
}

bool phases_are_measured(const struct phases *phases)
{
    return phases->all.count && !phases->repeating;
}

const struct step *phases_step(const struct phases *phases)
{
    return phases->all.count ? phases->all.items[phases->all.count - 1].step : nullptr;
}

static const char *label_of(const struct phase *phase)
{
    return phase->step ? phase->step->label : "load";
}

const char *phases_label(const struct phases *phases)
{
    return phases->all.count ? label_of(&phases->all.items[phases->all.count - 1]) : "setup";
}

void phases_record(const struct phases *phases, const struct page *page)
{
    struct sample_log *log = page->log;
    metric_list totals = page_counts(page);
    FOR_EACH (count, totals)
        sample_log_metric(log, count->name, count->value);
    FOR_EACH (stage, page->news.stages)
        if (!FIND(log->sample->metrics, stage->name))
            sample_log_metric(log, stage->name, stage->value);
    FOR_EACH (phase, phases->all) {
        const struct step *step = phase->step;
        const metric_list *end = phase == phases->all.items + phases->all.count - 1 ? &totals : &phase[1].counts;
        struct step_record *record = PUSH(log->arena, log->sample->steps);
        *record =
            (struct step_record){label_of(phase), phase->start_at ? realms_time_of(&page->realms, phase->start_at) : 0};
        for (size_t i = 0; i < totals.count; i++) {
            struct metric count = {totals.items[i].name, end->items[i].value - phase->counts.items[i].value};
            *PUSH(log->arena, record->counts) = count;
            if (step && step->name)
                sample_log_metric(log, arena_printf(page->arena, "steps.%s.%s", step->name, count.name), count.value);
        }
    }
}
