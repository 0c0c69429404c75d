#include "model/fault.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

const char *const fault_code_names[] = {
#define FAULT(code, name, ...) name,
#include "model/fault_list.h"
    nullptr};
const char *const fault_kind_names[] = {"network", "page", "console", "journey", "allowed", nullptr};

static const struct {
    enum fault_kind kind;
    const char *words;
} faults[] = {
#define FAULT(code, name, kind, words) {KIND_##kind, words},
#include "model/fault_list.h"
};

enum fault_kind fault_kind_of(enum fault_code code)
{
    return faults[code].kind;
}

/* In one pass, so that a page's text is never taken for a mark. */
static void fill_in(struct buffer *out, const char *words, const struct pair marks[], size_t mark_count)
{
    while (*words) {
        size_t i = 0;
        while (i < mark_count && !text_starts_with(words, marks[i].name))
            i++;
        if (i < mark_count)
            buffer_puts(out, text_or(marks[i].value, ""));
        else
            buffer_add(out, words, 1);
        words += i < mark_count ? strlen(marks[i].name) : 1;
    }
}

const char *fault_words(struct arena *arena, const struct fault_facts *facts)
{
    struct buffer out = {};
    if (facts->in_setup)
        buffer_puts(&out, "set-up: ");
    for (size_t i = facts->steps.count; i--;)
        buffer_printf(&out, "step %d (%s): ", facts->steps.items[i].number, facts->steps.items[i].kind);
    const struct pair marks[] = {{"{subject}", facts->subject},
                                 {"{detail}", facts->detail},
                                 {"{amount}", arena_printf(arena, "%.15g", facts->amount)}};
    fill_in(&out, faults[facts->code].words, marks, COUNT_OF(marks));
    if (facts->input_target && *facts->input_target)
        buffer_printf(&out, " (the input went to %s)", facts->input_target);
    return buffer_finish(&out, arena);
}

const char *fault_describe(struct arena *arena, const struct fault *fault)
{
    const char *text = fault->source ? arena_printf(arena, "%s (%s)", fault->message, fault->source) : fault->message;
    return fault->count > 1 ? arena_printf(arena, "%s, %d times", text, fault->count) : text;
}

static const struct field fault_fields[] = {
    {FIELD("code", ENUM, fault, code), "What sort of fault it is. Unlike the message, this does not change.",
     .choices = fault_code_names, .sparse = true},
    {FIELD("message", STRING, fault, message), .required = true},
    {FIELD("source", STRING, fault, source), "The script and line, or the URL."},
    {FIELD("count", INT, fault, count), .initial = 1},
    {FIELD("stack", STRING, fault, stack), "The innermost call first, through the source maps.", FIELD_LIST,
     .sparse = true},
};
const struct shape fault_shape = {SHAPE("fault", fault, fault_fields)};
