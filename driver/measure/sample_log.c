#include "measure/sample_log.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "judge/faults.h"

constexpr int MAX_SEEN_BYTES = 4000;
constexpr int MAX_QUOTED_BYTES = 300;
constexpr int MAX_DIALOGS = 50;
constexpr int MAX_DIALOG_BYTES = 500;

const char *sample_log_tidy(const struct sample_log *log, struct arena *arena, const char *text)
{
    if (log->origin)
        text = text_replace(arena, text, arena_printf(arena, "%s/", log->origin), "/");
    return redact_text(arena, log->secrets, text);
}

const char *sample_log_clip(const struct sample_log *log, struct arena *arena, const char *text, size_t max_bytes)
{
    struct arena *scratch = arena_new();
    text = arena_strdup(arena, redact_clip(scratch, sample_log_tidy(log, scratch, text), max_bytes));
    arena_free(scratch);
    return text;
}

void sample_log_fault(struct sample_log *log, struct fault_facts facts)
{
    struct arena *scratch = arena_new();
    const char *words = fault_words(scratch, &facts),
               *whole = arena_printf(scratch, "%s (%s)", words, text_or(facts.source, ""));
    const char *texts[] = {words, whole, sample_log_tidy(log, scratch, whole)};
    string_list stack = {};
    FOR_EACH (frame, facts.stack)
        *PUSH(scratch, stack) = sample_log_tidy(log, scratch, *frame);
    sample_add_fault(log->arena, log->sample,
                     judge_fault(&facts, &(string_list){texts, COUNT_OF(texts)}, &log->settings->allow_errors),
                     (struct fault){sample_log_tidy(log, scratch, words),
                                    sample_log_tidy(log, scratch, text_or(facts.source, "")), .code = facts.code,
                                    .stack = stack});
    arena_free(scratch);
}

bool sample_log_stop(struct sample_log *log, struct error *error, struct fault_facts facts)
{
    if (!log->stop) {
        facts.subject = arena_strdup(log->arena, facts.subject);
        facts.detail = arena_strdup(log->arena, facts.detail);
        string_list given = facts.stack;
        facts.stack = (string_list){};
        FOR_EACH (frame, given)
            *PUSH(log->arena, facts.stack) = arena_strdup(log->arena, *frame);
        facts.ends_journey = true;
        log->stop = arena_copy(log->arena, &facts, sizeof facts);
    }
    return fail(error, ERROR_SUBJECT, "the journey ended early");
}

void sample_log_metric(struct sample_log *log, const char *name, double value)
{
    bool is_time = metric_describe(name).kind == METRIC_TIME;
    metric_add(log->arena, &log->sample->metrics, name, is_time ? round(value * 100) / 100 : value);
}

void sample_log_set_metric(struct sample_log *log, const char *name, double value)
{
    struct metric *earlier = FIND(log->sample->metrics, name);
    if (earlier)
        earlier->value = 0;
    sample_log_metric(log, name, value);
}

/* A deep value would make the report too deep to read back. */
static bool fits(struct arena *scratch, const cJSON *json)
{
    return json_depth(json) <= JSON_MAX_DEPTH / 2 && strlen(json_print(scratch, json)) <= MAX_SEEN_BYTES;
}

const char *sample_log_expectation(struct sample_log *log, const char *of, const cJSON *saw, bool passed)
{
    struct arena *arena = log->arena, *scratch = arena_new();
    /* The expression stands in for a key, so that what `window.token` gave is treated like {"token": ...}. */
    cJSON *holder = json_own(scratch, cJSON_CreateObject());
    cJSON_AddItemToObject(holder, of, cJSON_Duplicate(saw, true));
    redact_json(scratch, log->secrets, holder);
    const char *text = json_print(scratch, holder->child);
    cJSON *copy = fits(scratch, holder->child) ? cJSON_Duplicate(holder->child, true)
                                               : cJSON_CreateString(redact_clip(scratch, text, MAX_SEEN_BYTES));
    *PUSH(arena, log->sample->expectations) =
        (struct expectation){arena_strdup(arena, sample_log_tidy(log, scratch, of)), json_own(arena, copy), passed};
    const char *quoted = passed ? nullptr : redact_clip(arena, text, MAX_QUOTED_BYTES);
    arena_free(scratch);
    return quoted;
}

static void check_invariants(struct sample_log *log, struct arena *scratch, const char *prefix, const cJSON *json)
{
    for (const cJSON *member = json->child; member; member = member->next) {
        const char *name = arena_printf(scratch, "%s%s", prefix, member->string);
        if (cJSON_IsObject(member))
            check_invariants(log, scratch, arena_printf(scratch, "%s.", name), member);
        else if (sample_log_expectation(log, name, member, !cJSON_IsFalse(member)))
            sample_log_fault(log, (struct fault_facts){FAULT_INVARIANT_FALSE, name});
    }
}

void sample_log_invariants(struct sample_log *log, const cJSON *invariants)
{
    struct arena *scratch = arena_new();
    check_invariants(log, scratch, "", invariants);
    if (fits(scratch, invariants)) {
        cJSON *copy = json_own(log->arena, cJSON_Duplicate(invariants, true));
        redact_json(scratch, log->secrets, copy);
        log->invariants = copy;
    }
    arena_free(scratch);
}

void sample_log_dialog(struct sample_log *log, const char *type, const char *message)
{
    struct arena *scratch = arena_new();
    if (log->sample->dialogs.count < MAX_DIALOGS)
        *PUSH(log->arena, log->sample->dialogs) =
            sample_log_clip(log, log->arena, arena_printf(scratch, "%s: %s", type, message), MAX_DIALOG_BYTES);
    arena_free(scratch);
}
