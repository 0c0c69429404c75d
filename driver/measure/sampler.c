#include "measure/sampler.h"

#include <string.h>

#include "base/text.h"

constexpr int MAX_SEEN_BYTES = 4000;
constexpr int MAX_QUOTED_BYTES = 300;

const char *sampler_tidy(struct arena *arena, const struct sampler *sampler, const char *text)
{
    const struct site *site = sampler->site;
    if (site->origin)
        text = text_replace(arena, text, arena_printf(arena, "%s/", site->origin), "/");
    return redact_text(arena, &site->corpus->secrets, text);
}

void sampler_fault(const struct sampler *sampler, struct sample *sample, enum fault_kind kind, const char *message,
                   const char *source)
{
    struct arena *scratch = arena_new();
    const char *whole = arena_printf(scratch, "%s (%s)", message, text_or(source, ""));
    const string_list *allowed = &sampler->scenario->settings.allow_errors;
    /* Our own verdict is not let through by a pattern that was meant for a library's message. */
    if (kind == FAULT_JOURNEY
            ? FIND(*allowed, arena_strndup(scratch, message, strcspn(message, ":"))) != nullptr
            : text_matches_any(whole, allowed) || text_matches_any(sampler_tidy(scratch, sampler, whole), allowed))
        kind = FAULT_ALLOWED;
    sample_add_fault(sampler->arena, sample, kind, sampler_tidy(scratch, sampler, message),
                     source ? sampler_tidy(scratch, sampler, source) : nullptr);
    arena_free(scratch);
}

const char *sampler_expectation(const struct sampler *sampler, struct sample *sample, const char *of, const cJSON *saw,
                                bool passed)
{
    struct arena *arena = sampler->arena, *scratch = arena_new();
    /* The expression stands in for a key, so that what `window.token` gave is treated like {"token": ...}. */
    cJSON *holder = json_own(scratch, cJSON_CreateObject());
    cJSON_AddItemToObject(holder, of, cJSON_Duplicate(saw, true));
    redact_json(scratch, &sampler->site->corpus->secrets, holder);
    const char *text = json_print(scratch, holder->child);
    /* A deep value would make the report too deep to read back. */
    bool fits = strlen(text) <= MAX_SEEN_BYTES && json_depth(holder->child) <= JSON_MAX_DEPTH / 2;
    cJSON *copy =
        fits ? cJSON_Duplicate(holder->child, true) : cJSON_CreateString(redact_clip(scratch, text, MAX_SEEN_BYTES));
    *PUSH(arena, sample->expectations) =
        (struct expectation){arena_strdup(arena, sampler_tidy(scratch, sampler, of)), json_own(arena, copy), passed};
    const char *quoted = passed ? nullptr : redact_clip(arena, text, MAX_QUOTED_BYTES);
    arena_free(scratch);
    return quoted;
}

static void check_invariants(struct sampler *sampler, struct sample *sample, const char *prefix, const cJSON *json)
{
    struct arena *scratch = arena_new();
    for (const cJSON *member = json->child; member; member = member->next) {
        const char *name = arena_printf(scratch, "%s%s", prefix, member->string);
        if (cJSON_IsObject(member))
            check_invariants(sampler, sample, arena_printf(scratch, "%s.", name), member);
        else if (sampler_expectation(sampler, sample, name, member, !cJSON_IsFalse(member)))
            sample_add_fault(sampler->arena, sample, FAULT_JOURNEY,
                             sampler_tidy(scratch, sampler, arena_printf(scratch, "the invariant %s is false", name)),
                             nullptr);
    }
    arena_free(scratch);
}

void sampler_invariants(struct sampler *sampler, struct sample *sample, const cJSON *invariants)
{
    check_invariants(sampler, sample, "", invariants);
    struct arena *scratch = arena_new();
    if (json_depth(invariants) <= JSON_MAX_DEPTH / 2 && strlen(json_print(scratch, invariants)) <= MAX_SEEN_BYTES) {
        cJSON *copy = json_own(sampler->arena, cJSON_Duplicate(invariants, true));
        redact_json(scratch, &sampler->site->corpus->secrets, copy);
        sampler->series->invariants = copy;
    }
    arena_free(scratch);
}

const struct sample *sampler_take(struct sampler *sampler, struct sample pattern, struct error *error)
{
    struct arena *arena = sampler->arena;
    struct sample sample = pattern;
    if (!(sampler->scenario->page ? sample_page : sample_command)(sampler, &sample, error)) {
        if (!error_is_subjects(error))
            return nullptr;
        sample_add_fault(arena, &sample, FAULT_JOURNEY, sampler_tidy(arena, sampler, error->message), nullptr);
    }
    if (sample.frozen)
        sample.metrics.count = sample.steps.count = 0;
    sample.passed = !sample_has_faults(&sample);
    struct sample *kept =
        sample.warmup && sample.passed ? NEW(arena, struct sample) : PUSH(arena, sampler->series->samples);
    *kept = sample;
    return kept;
}
