#include "plan/calibrate.h"

#include "base/file.h"
#include "base/json_edit.h"
#include "base/path.h"
#include "base/process.h"
#include "config/budgets.h"
#include "config/corpus.h"
#include "plan/fixed.h"

constexpr int LOADED_SAMPLES = 3;

static const char new_file[] =
    "{\n  \"schemaVersion\": 3,\n"
    "  \"variability\": { \"warningCoefficientOfVariation\": 0.35, \"failureCoefficientOfVariation\": 0.75 },\n"
    "  \"scenarios\": {}\n}\n";

struct job *calibrate_run(struct arena *arena, const struct corpus *corpus, const struct job_options *options,
                          struct error *error)
{
    struct corpus unbudgeted = *corpus;
    struct job_options own = *options;
    unbudgeted.budgets = own.budgets = nullptr;
    const char *scratch = folder_scratch(arena, error);
    own.output = scratch ? path_join(arena, scratch, "artifact") : nullptr;
    struct job *job = scratch ? job_open(arena, &unbudgeted, &own, error) : nullptr;
    return job && plan_fixed(job, error) && job_finish(job, nullptr, error) ? job : nullptr;
}

bool calibrate_under_load(struct arena *arena, const struct corpus *corpus, const struct job_options *options,
                          struct calibration *calibration, struct error *error)
{
    if (!calibration_needs_load(calibration->runs.items[0]))
        return true;
    struct arena *load = arena_new();
    struct job_options own = *options;
    own.timed_only = true;
    own.samples = LOADED_SAMPLES;
    own.warmups = 0;
    bool ok = true;
    for (int cpus = platform_host(load).cpu_count; ok && cpus; cpus--)
        ok = process_start(
            load, &(struct process_options){process_shell(load, "while :; do :; done"), .log = "/dev/null"}, error);
    const struct job *job = ok ? calibrate_run(arena, corpus, &own, error) : nullptr;
    arena_free(load);
    calibration->loaded = job ? job->report : nullptr;
    return job != nullptr;
}

bool calibrate_file(struct arena *arena, const struct calibration *calibration, const char *path, string_list *changes,
                    struct error *error)
{
    bool exists = path_is_file(path);
    struct bytes text = {(unsigned char *)new_file};
    const struct budgets *budgets = budgets_open(arena, exists ? path : nullptr, error);
    if (!budgets || (exists && !file_read(arena, path, INPUT_FILE_LIMIT, &text, error)))
        return false;
    const cJSON *patch = calibration_patch(arena, calibration, budgets, changes, error);
    return patch && (!changes->count || file_write_text(exists ? path_real(arena, path) : path,
                                                        json_edit(arena, (char *)text.data, patch), error));
}
