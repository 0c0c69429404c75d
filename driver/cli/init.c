#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/corpus.h"
#include "plan/approve.h"
#include "plan/calibrate.h"
#include "plan/init.h"

#define BUDGETS_FILE "framegate.budgets.json"
#define SNAPSHOTS_FOLDER "framegate-snapshots"
/* These budgets will meet other machines before anyone calibrates them there. */
constexpr double LEAST_HEADROOM = 1.5;

static const char *usual_target(struct arena *arena)
{
    static const char *const folders[] = {"dist", "build", "out", "public"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (path_is_file(path_join(arena, folders[i], "index.html")))
            return folders[i];
    return ".";
}

static cJSON *first_draft(struct options *options, struct error *error)
{
    static const char *const files[] = {DEFAULT_CORPUS, BUDGETS_FILE, SNAPSHOTS_FOLDER};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (access(files[i], F_OK) == 0) {
            error_set(error, ERROR_INPUT, "%s exists already, and is left alone", files[i]);
            return nullptr;
        }
    }
    const char *target = options->arguments.count ? options->arguments.items[0] : usual_target(options->arena);
    if (redact_text(options->arena, nullptr, target) != target) {
        error_set(error, ERROR_INPUT, "the target holds a credential: write ${env:NAME} in its place");
        return nullptr;
    }
    cJSON *json = corpus_json_for(options->arena, target, error);
    if (!json)
        return nullptr;
    cJSON *scenarios = cJSON_DetachItemFromObjectCaseSensitive(json, "scenarios");
    const string_list *hosts = &options->job.allow_hosts;
    if (hosts->count)
        cJSON_AddItemToObject(json, "allowHosts", cJSON_CreateStringArray(hosts->items, (int)hosts->count));
    cJSON_AddStringToObject(json, "budgets", BUDGETS_FILE);
    cJSON_AddStringToObject(json, "snapshots", SNAPSHOTS_FOLDER);
    cJSON_AddItemToObject(json, "scenarios", scenarios);
    return json;
}

static bool write_files(struct options *options, const struct job *job, approval_list *approvals, struct error *error)
{
    struct arena *arena = options->arena;
    struct calibration calibration = {.least_headroom = LEAST_HEADROOM};
    *PUSH(arena, calibration.runs) = job->report;
    const struct stored stored = {"the run", job->options.output, job->report};
    return calibrate_under_load(arena, job->corpus, &options->job, &calibration, error) &&
           approve_snapshots(arena, &stored, job->corpus, &(string_list){}, approvals, error) &&
           calibrate_file(arena, &calibration, BUDGETS_FILE, &(string_list){}, error) &&
           file_write_text(DEFAULT_CORPUS, json_print_pretty(arena, job->corpus->json), error);
}

static enum exit_code init(struct options *options)
{
    struct error error;
    string_list notes = {};
    approval_list approvals = {};
    options->job.progress = console_progress;
    options->job.samples = options->job.samples > 0 ? options->job.samples : 3;
    cJSON *json = first_draft(options, &error);
    const struct job *job = json ? plan_init(options->arena, json, &options->job, &notes, &error) : nullptr;
    if (!job || !write_files(options, job, &approvals, &error))
        return console_error(&error);
    FOR_EACH (note, notes)
        console_say("%s", *note);
    console_say("wrote " DEFAULT_CORPUS);
    console_say("wrote " BUDGETS_FILE);
    FOR_EACH (approval, approvals)
        console_say("wrote %s", text_or(approval->path, "no image"));
    console_say("Check that each image shows every layer: later runs are held to them. Then commit these, and run "
                "`framegate run`.");
    return EXIT_PASS;
}

const struct command init_command = {
    "init",
    "[TARGET]",
    "write a first corpus, budgets and approved image",
    "TARGET is an HTML file, a build folder or a URL; by default the first of dist, build, out, public and . that has\n"
    "an index.html. Nothing is overwritten.",
    0,
    1,
    "samples timeout allow-host " BROWSER_OPTIONS,
    init,
};
