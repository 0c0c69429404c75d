#include "measure/command_sample.h"

#include <string.h>

#include "base/clock.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"

constexpr int MAX_METRICS = 1000;
constexpr int VERSION_TIMEOUT_MS = 10000;

struct command_result {
    metric_list metrics;
    const cJSON *invariants;
};

static const struct field result_fields[] = {
    {FIELD("metrics", NUMBER, command_result, metrics), nullptr, FIELD_MAP},
    {FIELD("invariants", JSON, command_result, invariants)},
};
static const struct shape last_line_shape = {SHAPE("result", command_result, result_fields)};

/* Only programs known to answer --version are asked: another might take it for an argument and do its work. */
static const char *runtime_of(struct arena *arena, const struct process_options *command)
{
    static const char *const runtimes[] = {"node", "bun",    "deno", "python", "python3", "ruby",
                                           "java", "dotnet", "php",  "julia",  nullptr};
    const char *program = command->arguments.items[0], *name = path_name(program);
    if (text_equal(name, "npm") || text_equal(name, "npx"))
        program = name = "node";
    if (text_index(runtimes, name) < 0)
        return nullptr;
    struct process_options options = {.folder = command->folder};
    *PUSH(arena, options.arguments) = program;
    *PUSH(arena, options.arguments) = "--version";
    struct process_result result;
    struct error ignored;
    if (!process_run(arena, &options, VERSION_TIMEOUT_MS, &result, &ignored))
        return arena_printf(arena, "%s ", name);
    const char *version = result.out + strcspn(result.out, "0123456789");
    return arena_printf(arena, "%s %.*s", name, (int)strspn(version, "0123456789."), version);
}

static bool read_result(struct sample_log *log, struct arena *scratch, char *line, struct error *error)
{
    static const char name[] = "its last line of output";
    struct command_result result = {};
    struct reader reader = {scratch, name, error};
    const cJSON *json = json_parse(scratch, name, line, strlen(line), error);
    if (!json || !shape_read(&reader, &last_line_shape, json, &result))
        return false;
    if (result.invariants && !cJSON_IsObject(result.invariants))
        return reader_fail(&reader, "invariants", "expected an object");
    if (result.metrics.count > MAX_METRICS || FIND(result.metrics, "durationMs"))
        return reader_fail(&reader, "metrics", "at most %d are allowed, and durationMs is framegate's own",
                           MAX_METRICS);
    FOR_EACH (metric, result.metrics)
        metric_add(log->arena, &log->sample->metrics, sample_log_tidy(log, scratch, metric->name), metric->value);
    if (result.invariants)
        sample_log_invariants(log, result.invariants);
    return true;
}

static bool run_command(struct sampler *sampler, struct arena *scratch, struct sample_log *log, struct error *error)
{
    const struct scenario *scenario = sampler->scenario;
    struct process_options options = {scenario->command, sampler->site->root};
    if (!sampler->has_detail)
        sampler->series->runtime = arena_strdup(sampler->arena, runtime_of(scratch, &options));
    sampler->has_detail = true;

    struct process_result result;
    if (!process_run(scratch, &options, scenario->settings.timeout_ms, &result, error) && error->kind != ERROR_DEADLINE)
        return false;
    if (result.status)
        return sample_log_stop(
            log, error,
            (struct fault_facts){
                FAULT_COMMAND_FAILED,
                .detail = process_describe_result(scratch, text_join(scratch, &scenario->command, " "), &result)});
    sample_log_metric(log, "durationMs", result.duration_ms);

    /* A progress line ends in a carriage return. */
    char *output = text_replace(scratch, text_trim(scratch, result.out), "\r", "\n"), *newline = strrchr(output, '\n');
    char *line = text_trim(scratch, newline ? newline : output);
    /* A result that was printed over several lines ends in a lone brace, and must not be passed over. */
    if ((*line != '{' && !text_equal(line, "}")) || read_result(log, scratch, line, error))
        return true;
    return sample_log_stop(log, error, (struct fault_facts){FAULT_COMMAND_RESULT, .detail = error->message});
}

bool sample_command(struct sampler *sampler, struct sample_log *log, struct error *error)
{
    struct arena *scratch = arena_new();
    bool ok = run_command(sampler, scratch, log, error);
    arena_free(scratch);
    return ok;
}
