#include "measure/elements.h"

#include "measure/questions.h"

/* Calls the probe's `function` with what finds the element, or with null for the document. */
static struct question question_on(struct arena *arena, const char *function, const struct spot *spot,
                                   const char *argument)
{
    if (!spot->selector)
        return (struct question){arena_printf(arena, "%s(null, %s)", function, argument)};
    const struct condition element = {.selector = spot->selector, .text = spot->text};
    return (struct question){arena_printf(arena, "%s(%s, %s)", function, condition_source(arena, &element), argument),
                             condition_describe(arena, &element)};
}

static const char *offset_of(struct arena *arena, const struct spot *spot)
{
    return spot->at.count ? arena_printf(arena, "[%.10g, %.10g]", spot->at.items[0], spot->at.items[1]) : "[]";
}

bool element_reveal(struct pacer *pacer, const struct spot *spot, struct error *error)
{
    struct page *page = pacer->page;
    if (!spot || !spot->selector)
        return true;
    struct question scrolled = question_on(page->arena, "revealPlace", spot, offset_of(page->arena, spot));
    return question_ask(page, &scrolled, error) &&
           (!cJSON_IsTrue(scrolled.answer) ||
            (pacer->methods->input(pacer, nullptr, BEAT_FRAME, error) && pacer->methods->still(pacer, error)));
}

bool element_await(struct pacer *pacer, const struct step *step, struct error *error)
{
    struct arena *arena = pacer->page->arena;
    if (!step->element->selector)
        return true;
    if (step->kind == STEP_SCROLL) {
        struct question found = question_on(arena, "waitFor", step->element, "");
        return question_ask(pacer->page, &found, error);
    }
    struct question found = question_on(arena, "awaitOptions", step->element, json_print(arena, step->option));
    return element_reveal(pacer, step->element, error) && question_ask(pacer->page, &found, error);
}

bool element_act(struct page *page, const struct step *step, struct error *error)
{
    struct arena *arena = page->arena;
    struct question done = step->kind == STEP_SCROLL
                               ? question_on(arena, "scrollElement", step->element, offset_of(arena, step->element))
                               : question_on(arena, "selectOptions", step->element, json_print(arena, step->option));
    return question_ask(page, &done, error);
}
