#include "measure/phases.h"

#include "base/text.h"
#include "measure/flicker.h"

bool phases_begin(struct phases *phases, struct page *page, const struct step *step, double start_at,
                  struct error *error)
{
    if (step && !phases_are_measured(phases))
        return true;
    const struct step *last = phases_step(phases);
    bool reads = step && (step->name || (last && last->name));
    if ((reads && !page_update_counts(page, error)) || (step && !flicker_take(page, last, step, error)))
        return false;
    *PUSH(page->arena, phases->all) = (struct phase){step, start_at, page_counts(page), reads || !step};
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
    bool has_script_work = page->scheduler && !page->scheduler->script_work.has_further_readings;
    FOR_EACH (count, totals)
        if (has_script_work || !text_equal(count->name, "scriptWork"))
            sample_log_metric(log, count->name, count->value);
    FOR_EACH (stage, page->news.stages)
        if (!FIND(log->sample->metrics, stage->name))
            sample_log_metric(log, stage->name, stage->value);
    FOR_EACH (phase, phases->all) {
        const struct step *step = phase->step;
        bool is_last = phase == phases->all.items + phases->all.count - 1;
        const metric_list *end = is_last ? &totals : &phase[1].counts;
        struct step_record *record = PUSH(log->arena, log->sample->steps);
        *record =
            (struct step_record){label_of(phase), phase->start_at ? realms_time_of(&page->realms, phase->start_at) : 0};
        for (size_t i = 0; i < totals.count; i++) {
            struct metric count = {totals.items[i].name, end->items[i].value - phase->counts.items[i].value};
            if (text_equal(count.name, "scriptWork") &&
                !(has_script_work && phase->has_script_work && (is_last || phase[1].has_script_work)))
                continue;
            *PUSH(log->arena, record->counts) = count;
            if (step && step->name)
                sample_log_metric(log, arena_printf(page->arena, "steps.%s.%s", step->name, count.name), count.value);
        }
    }
}
