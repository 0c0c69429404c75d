#include "artifact/fixture_evidence.h"

#include <math.h>

#include "artifact/outline.h"
#include "base/text.h"

static void fill_verdict(struct arena *arena, const struct report *report, const struct chapter *chapter,
                         struct sample_evidence *evidence)
{
    evidence->status = chapter->result->series.passed ? STATUS_PASSED : STATUS_FAILED;
    FOR_EACH (entry, chapter->items) {
        const struct item *item = *entry;
        if (report_effect(report, item->level) == LEVEL_FAILURE) {
            evidence->status = STATUS_FAILED;
            evidence->reason = text_or(evidence->reason, item->message);
        } else if (item->level > LEVEL_PASS) {
            *PUSH(arena, evidence->degradation) = item->message;
        }
    }
    if (report->methodology.quick)
        *PUSH(arena, evidence->degradation) = "--quick measures no times";
}

/* A scenario tells of its data's age through the invariants `freshness` and `ageMs`. */
static void fill_freshness(const cJSON *invariants, struct sample_evidence *evidence)
{
    const char *freshness = json_string(invariants, "freshness");
    evidence->freshness = text_equal(freshness, "fresh")   ? FRESHNESS_FRESH
                          : text_equal(freshness, "stale") ? FRESHNESS_STALE
                                                           : FRESHNESS_NOT_APPLICABLE;
    evidence->age_ms = cJSON_GetNumberValue(json_get(invariants, "ageMs"));
}

static void fill_measurements(struct arena *arena, const struct series *series, struct sample_evidence *evidence)
{
    FOR_EACH (summary, series->summary) {
        if (!evidence->timing_name && metric_is_headline(summary->name)) {
            evidence->timing_name = summary->name;
            evidence->timing_ms = summary->median;
        }
    }
    const struct sample *sample = series_failure(series) ? series_failure(series) : series_pictured(series);
    if (!sample)
        return;
    if (sample->screenshot)
        *PUSH(arena, evidence->artifacts) = (struct hashed_file){sample->screenshot->path, sample->screenshot->sha256};
    FOR_EACH (picture, sample->snapshots)
        *PUSH(arena, evidence->artifacts) = (struct hashed_file){picture->path, picture->sha256};
}

void fixture_evidence_fill(struct arena *arena, struct report *report)
{
    struct outline outline = outline_of(arena, report);
    FOR_EACH (chapter, outline.chapters) {
        struct result *result = &report->results.items[chapter->result - report->results.items];
        result->evidence = (struct sample_evidence){
            LANE_FIXTURE,
            .observed_at = text_or(result->evidence.observed_at, report->generated_at),
            .max_age_ms = NAN,
            .auth_mode = result->evidence.auth_mode,
            .provider = report->corpus.id,
            .endpoint = result->id,
            .version = report->corpus.sha256,
            .generator = report->generator,
            .git_commit = report->git_commit,
            .definition_sha256 = result->sha256,
            .semantics = result->is_command ? "a command ran and met its gates" : "a page was drawn and met its gates",
            .timing_ms = NAN,
        };
        fill_verdict(arena, report, chapter, &result->evidence);
        fill_freshness(result->series.invariants, &result->evidence);
        fill_measurements(arena, &result->series, &result->evidence);
    }
}
