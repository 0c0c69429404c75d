#include "plan/record.h"
#include "base/file.h"
#include "base/path.h"
#include "base/url.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "config/corpus.h"

static enum exit_code record(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error = {ERROR_INPUT, "--from takes an http or https URL"};
    const char *scratch = options->from && !url_is_web(options->from) ? nullptr : folder_scratch(arena, &error);
    const struct corpus *corpus =
        scratch ? corpus_open(arena, options->arguments.count ? options->arguments.items[0] : DEFAULT_CORPUS, &error)
                : nullptr;
    if (!corpus)
        return console_error(&error);
    options->job.output = path_join(arena, scratch, "artifact");
    options->job.progress = console_progress;
    options->job.recording = true;
    struct job *job = job_open(arena, corpus, &options->job, &error);
    string_list news = {};
    if (!job || !plan_record(job, options->from, &news, &error))
        return console_error(&error);
    FOR_EACH (line, news)
        console_say("%s", *line);
    return EXIT_PASS;
}

const struct command record_command = {
    "record",
    "[CORPUS]",
    "save a page's remote resources for replay",
    "Loads each scenario that has a \"replay\" once, with every host allowed, and writes its HAR file without "
    "credentials.",
    0,
    1,
    "from only tag timeout " BROWSER_OPTIONS,
    record,
};
