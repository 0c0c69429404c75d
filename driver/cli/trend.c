#include <stdint.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "plan/trend.h"

#define TREND_OUTPUT "framegate-trend"

static enum exit_code show_trend(struct options *options)
{
    struct arena *arena = options->arena;
    struct error error;
    const struct trend *trend =
        plan_trend(arena, &(struct trend_request){options->arguments, options->job.only, options->metrics}, &error);
    const char *page = path_join(arena, text_or(options->job.output, TREND_OUTPUT), "trend.html");
    if (!trend || !file_write_text(page, trend_html_view(arena, trend), &error))
        return console_error(&error);
    string_list lines = trend_terminal_view(arena, trend);
    FOR_EACH (line, lines)
        console_say("%s", *line);
    console_say("plots: %s", page);
    return EXIT_PASS;
}

const struct command trend_command = {
    "trend",
    "ARTIFACT...",
    "show each metric across stored runs, and where it stepped or crept",
    "Runs are put in the order in which they were made. Exact counts are joined across machines, and times only "
    "within\n"
    "one runner class. The plots go to " TREND_OUTPUT "/trend.html. It is no gate: what it finds does not fail it.",
    1,
    SIZE_MAX,
    "output only metric",
    show_trend,
};
