#include "measure/pacer.h"

#include <math.h>

#include "measure/questions.h"

bool pacer_await_condition(struct pacer *pacer, const struct condition *condition, struct error *error)
{
    struct question question = question_about(pacer->page->arena, "waitFor", condition);
    return question_ask(pacer->page, &question, error) && pacer->methods->frames(pacer, FRAMES_BEGUN, error);
}

bool pacer_gives_up_on_frame(const struct pacer *pacer, double idle_ms, bool has_long_timer)
{
    if (sample_has_faults(pacer->page->log->sample))
        return idle_ms >= FAILED_FIRST_FRAME_PATIENCE_MS;
    return idle_ms >= FIRST_FRAME_PATIENCE_MS && !has_long_timer;
}

void pacer_note_animation(struct pacer *pacer, size_t first_frame)
{
    struct page *page = pacer->page;
    pacer->animated = true;
    if (!pacer->phases->all.count || page->log->sample->animated)
        return;
    page->log->sample->animated = true;
    frames_record_pace(&page->frames, page->log, "", page->frames.all.items[first_frame].finished_at, INFINITY);
}
