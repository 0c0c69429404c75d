#include "plan/trend.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "artifact/stored_artifact.h"
#include "base/clock.h"
#include "base/parallel.h"
#include "base/text.h"
#include "judge/comparability.h"

struct value {
    const char *name;
    struct metric_info info;
    double median;
    bool is_exact;
};

struct scenario_reading {
    const char *id, *sha256, *runtime;
    const struct environment *environment;
    bool passed;
    double checksum; /* tells apart two runs that began in the same second */
    LIST(struct value) values;
};

/* The little that is kept of an artifact: a thousand whole reports would not fit in memory. */
struct reading {
    struct trend_run run;
    size_t place; /* among the arguments */
    double made_at;
    const char *corpus_id;
    const char *problem; /* if it cannot be used */
    LIST(struct scenario_reading) scenarios;
};

struct reader_thread {
    struct arena *arena;
    const struct trend_request *request;
    struct reading *readings;
    atomic_size_t *next;
    struct table names;
};

/* One copy of each name serves all runs. */
static const char *interned(struct reader_thread *thread, const char *text)
{
    const char *copy = table_get(&thread->names, text);
    if (!copy) {
        copy = arena_strdup(thread->arena, text);
        table_set(thread->arena, &thread->names, copy, copy);
    }
    return copy;
}

static const struct environment *copy_environment(struct arena *arena, struct environment environment)
{
    struct environment *copy = NEW(arena, struct environment);
    struct error ignored;
    environment.browser_flags.count = 0;
    cJSON *json = shape_write(&environment_shape, &environment);
    shape_read(&(struct reader){arena, "", &ignored, .salvage = true}, &environment_shape, json, copy);
    cJSON_Delete(json);
    return copy;
}

static bool is_selected(const char *name, const string_list *patterns)
{
    return !patterns->count || text_is_globbed(name, patterns);
}

static void keep_result(struct reader_thread *thread, const struct report *report, const struct result *result,
                        struct scenario_reading *kept)
{
    struct arena *arena = thread->arena;
    *kept = (struct scenario_reading){
        interned(thread, result->id), interned(thread, result->sha256), runtime_major(arena, result->series.runtime),
        copy_environment(arena, *report_environment_of(report, result)), result->series.passed};
    kept->checksum = result->duration_ms;
    FOR_EACH (summary, result->series.summary)
        kept->checksum += summary->median;
    FOR_EACH (summary, result->series.summary)
        if (isfinite(summary->median) && is_selected(summary->name, &thread->request->metrics))
            *PUSH(arena, kept->values) =
                (struct value){interned(thread, summary->name),
                               {interned(thread, summary->info.unit), summary->info.direction, summary->info.kind},
                               summary->median,
                               summary->source == FROM_EXACT_PASS};
}

static void keep_report(struct reader_thread *thread, const struct report *report, struct reading *reading)
{
    struct arena *arena = thread->arena;
    double made_at = clock_parse(text_or(report->generated_at, ""));
    if (isnan(made_at)) {
        reading->problem = arena_printf(arena, "%s has no generatedAt that says when it was made", reading->run.name);
        return;
    }
    reading->made_at = made_at;
    reading->run = (struct trend_run){reading->run.name, arena_strdup(arena, report->generated_at),
                                      arena_strdup(arena, report->git_commit), report->environment.browser_major};
    reading->corpus_id = interned(thread, report->corpus.id);
    FOR_EACH (result, report->results)
        if (is_selected(result->id, &thread->request->scenarios))
            keep_result(thread, report, result, PUSH(arena, reading->scenarios));
}

static void read_artifacts(void *subject)
{
    struct reader_thread *thread = subject;
    const string_list *names = &thread->request->artifacts;
    for (size_t i; !interrupt_signal() && (i = (*thread->next)++) < names->count;) {
        struct arena *scratch = arena_new();
        struct error error;
        const struct stored *stored = stored_open_current(scratch, names->items[i], &error);
        thread->readings[i] = (struct reading){{names->items[i]}, i};
        if (stored)
            keep_report(thread, stored->report, &thread->readings[i]);
        else
            thread->readings[i].problem = arena_strdup(thread->arena, error.message);
        arena_free(scratch);
    }
}

static int oldest_first(const void *a, const void *b)
{
    const struct reading *x = a, *y = b;
    return x->made_at != y->made_at ? (x->made_at > y->made_at) - (x->made_at < y->made_at)
                                    : (x->place > y->place) - (x->place < y->place);
}

struct joiner {
    struct arena *arena, *scratch;
    struct trend *trend;
    bool has_many_corpora;
    struct table scenarios, metrics, lines, seen;
};

/* What the table has for the key, or else something zeroed that it has from now on. */
static void *entry(struct joiner *joiner, struct table *table, const char *key, size_t size, bool *is_new)
{
    void *found = table_get(table, key);
    if ((*is_new = !found))
        table_set(joiner->arena, table, arena_strdup(joiner->arena, key), found = arena_alloc(joiner->arena, size));
    return found;
}

static size_t runner_class_of(struct joiner *joiner, const struct environment *environment)
{
    struct trend *trend = joiner->trend;
    for (size_t number = trend->runner_classes.count; number; number--) {
        const struct environment *known = trend->runner_classes.items[number - 1];
        if (!known->browser == !environment->browser &&
            !differences_of_machines(joiner->scratch, known, environment).count)
            return number;
    }
    *PUSH(joiner->arena, trend->runner_classes) = environment;
    return trend->runner_classes.count;
}

static void add_value(struct joiner *joiner, struct trend_scenario *scenario, const struct scenario_reading *reading,
                      size_t runner_class, const struct value *value)
{
    struct arena *arena = joiner->arena;
    bool is_new = false;
    const char *key =
        arena_printf(joiner->scratch, "%s\n%s\n%s %d", scenario->name, value->name, value->info.unit, value->is_exact);
    struct trend_metric *metric = entry(joiner, &joiner->metrics, key, sizeof *metric, &is_new);
    if (is_new)
        *(*PUSH(arena, scenario->metrics) = metric) = (struct trend_metric){value->name, value->info, value->is_exact};
    key = arena_printf(joiner->scratch, "%s %zu %s %s", key, runner_class, reading->sha256,
                       text_or(reading->runtime, ""));
    struct trend_line *line = entry(joiner, &joiner->lines, key, sizeof *line, &is_new);
    if (is_new)
        *(*PUSH(arena, metric->lines) = line) = (struct trend_line){runner_class};
    *PUSH(arena, line->values) = value->median;
    *PUSH(arena, line->runs) = joiner->trend->runs.count;
    metric->latest = line;
}

/* False if another artifact had the same results, as a folder's zip has, or a merged report and its shards. */
static bool add_scenario(struct joiner *joiner, const struct reading *run, const struct scenario_reading *reading)
{
    bool is_new = false;
    const char *name =
        joiner->has_many_corpora ? arena_printf(joiner->arena, "%s of %s", reading->id, run->corpus_id) : reading->id;
    entry(joiner, &joiner->seen,
          arena_printf(joiner->scratch, "%a %s %s %s", reading->checksum, run->run.generated_at,
                       text_or(run->run.git_commit, ""), name),
          1, &is_new);
    if (!is_new)
        return false;
    struct trend_scenario *scenario = entry(joiner, &joiner->scenarios, name, sizeof *scenario, &is_new);
    if (is_new)
        *(*PUSH(joiner->arena, joiner->trend->scenarios) = scenario) = (struct trend_scenario){name};
    size_t runner_class = runner_class_of(joiner, reading->environment);
    scenario->broken_runs += !reading->passed;
    FOR_EACH (value, reading->values)
        if (reading->passed)
            add_value(joiner, scenario, reading, value->is_exact ? 0 : runner_class, value);
    return true;
}

static void add_run(struct joiner *joiner, const struct reading *reading)
{
    bool is_used = false;
    joiner->scratch = arena_new();
    FOR_EACH (scenario, reading->scenarios)
        is_used |= add_scenario(joiner, reading, scenario);
    arena_free(joiner->scratch);
    if (is_used)
        *PUSH(joiner->arena, joiner->trend->runs) = reading->run;
    else if (reading->problem || reading->scenarios.count)
        *PUSH(joiner->arena, joiner->trend->skipped) =
            reading->problem ? reading->problem
                             : arena_printf(joiner->arena, "%s is a copy of another", reading->run.name);
}

const struct trend *plan_trend(struct arena *arena, const struct trend_request *request, struct error *error)
{
    size_t count = request->artifacts.count;
    struct reading *readings = NEW_ARRAY(arena, struct reading, count);
    atomic_size_t next = 0;
    parallel_pair(read_artifacts, &(struct reader_thread){arena_child(arena), request, readings, &next},
                  &(struct reader_thread){arena_child(arena), request, readings, &next});
    if (!clock_within(INFINITY, error))
        return nullptr;
    qsort(readings, count, sizeof *readings, oldest_first);
    struct trend *trend = NEW(arena, struct trend);
    struct joiner joiner = {arena, .trend = trend};
    const char *corpus_id = nullptr;
    for (size_t i = 0; i < count; i++) {
        corpus_id = text_or(corpus_id, readings[i].corpus_id);
        joiner.has_many_corpora |= !readings[i].problem && !text_equal(corpus_id, readings[i].corpus_id);
    }
    for (size_t i = 0; i < count; i++)
        add_run(&joiner, &readings[i]);
    FOR_EACH (scenario, trend->scenarios)
        FOR_EACH (metric, (*scenario)->metrics)
            FOR_EACH (line, (*metric)->lines)
                (*line)->shifts = shifts_find(arena, &(*line)->values, (*metric)->is_exact);
    if (joiner.lines.count)
        return trend;
    error_set(error, ERROR_INPUT, "there is nothing to show: %s",
              !corpus_id ? trend->skipped.items[0]
              : request->scenarios.count || request->metrics.count
                  ? "--only and --metric select no value of these artifacts"
                  : "no scenario of these artifacts ran to its end");
    return nullptr;
}
