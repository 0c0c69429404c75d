#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/base_path.h"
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

static void add_base_path(struct arena *arena, cJSON *json, const char *target, string_list *notes)
{
    const char *root = json_string(json, "root");
    const char *path = path_is_file(target) ? target : arena_strndup(arena, target, strcspn(target, "?#"));
    struct bytes html;
    if (!*root || !file_read(arena, path_is_file(path) ? path : path_join(arena, root, "index.html"), INPUT_FILE_LIMIT,
                             &html, &(struct error){}))
        return;
    const char *base_path = base_path_of(arena, (char *)html.data, root);
    if (base_path) {
        cJSON_AddStringToObject(cJSON_AddObjectToObject(json, "server"), "basePath", base_path);
        *PUSH(arena, *notes) =
            arena_printf(arena, "The build expects to be served under %s, so that is its basePath.", base_path);
    }
}

static cJSON *first_draft(struct options *options, string_list *notes, struct error *error)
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
    add_base_path(options->arena, json, target, notes);
    if (options->viewport[0])
        cJSON_AddItemToObject(cJSON_AddObjectToObject(json, "defaults"), "viewport",
                              cJSON_CreateIntArray(options->viewport, 2));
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
    options->job.samples = options->job.samples > 0 ? options->job.samples : 2;
    cJSON *json = first_draft(options, &notes, &error);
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
    console_say("Add " DEFAULT_OUTPUT " to .gitignore: each run writes its report there.");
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
    "viewport samples timeout allow-host " BROWSER_OPTIONS,
    init,
};
