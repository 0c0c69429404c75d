#include "cli/options.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "base/url.h"
#include "ci/references/preflight.h"

#define OPTION(name, value_name, type, member) name, value_name, OPTION_##type, offsetof(struct options, member)

static const struct option table[] = {
    {OPTION("output", "DIR", TEXT, job.output), "the folder to write to"},
    {OPTION("budgets", "FILE", TEXT, job.budgets), "the budget file, instead of the corpus's"},
    {OPTION("baseline", "ARTIFACT", TEXT, baseline), "also compare with this earlier result"},
    {OPTION("corpus", "FILE", TEXT, corpus), "the corpus in this checkout"},
    {OPTION("build", "COMMAND", TEXT, build), "the shell command that builds a git revision"},
    {OPTION("max-time", "SECONDS", NUMBER, paired.max_seconds),
     "when to give up on a scenario as unsure; 120 by default", 0, 86400},
    {OPTION("seed", "N", INT, paired.seed), "repeats the order within pairs", 1, 1e9},
    {OPTION("measure-identical", nullptr, FLAG, paired.measure_identical),
     "go on even if both builds serve the same bytes"},
    {OPTION("signal", "KIND", CHOICE, signal), "errors, pixels, counts or time", .choices = signal_names},
    {OPTION("runs", "N", INT, runs), "how many whole runs to make; 3 by default", 1, 100},
    {OPTION("allow-host", "HOST", LIST, job.allow_hosts), "let pages reach this host too; may be repeated"},
    {OPTION("trace", nullptr, FLAG, job.trace), "add an untimed pass with a trace, a CPU profile and a filmstrip"},
    {OPTION("headed", nullptr, FLAG, job.browser.headed), "leave the page open at the failing step, with DevTools"},
    {OPTION("trust", nullptr, FLAG, trust), "let the stored corpus run commands and reach what it names"},
    {OPTION("only", "GLOB", LIST, job.only), "only the scenarios whose id matches; may be repeated"},
    {OPTION("tag", "TAG", LIST, job.tags), "only the scenarios with this tag, opt-in ones too; may be repeated"},
    {OPTION("metric", "GLOB", LIST, metrics), "only the metrics whose name matches; may be repeated"},
    {OPTION("from", "URL", TEXT, from), "load the pages from this deployment instead of the local build"},
    {OPTION("quick", nullptr, FLAG, job.quick),
     "only the exact pass: gates errors, picks, pixels and counts, not times"},
    {OPTION("watch", nullptr, FLAG, watch),
     "keep running: the exact pass of each page whose files change, against the run before"},
    {OPTION("viewport", "WIDTHxHEIGHT", SIZE, viewport), "the page's size in CSS pixels; 1280x800 by default", 1, 8192},
    {OPTION("shard", "I/N", SHARD, job.shard), "run only the Ith of N parts; `merge` joins them"},
    {OPTION("durations", "ARTIFACT", REPORT, job.durations), "balance the shards by how long each scenario took there"},
    {OPTION("samples", "N", INT, job.samples), "measured runs of each scenario", 1, 100000},
    {OPTION("warmups", "N", INT, job.warmups), "unmeasured runs before them", 0, 1000},
    {OPTION("timeout", "MS", INT, job.timeout_ms), "the deadline of a load, a step or a command", 1, 86400000},
    {OPTION("strict", nullptr, FLAG, job.strict), "warnings fail, and so does a gate that was skipped"},
    {OPTION("browser", "PATH", TEXT, job.browser.path), "the Chromium or Chrome to use; also CHROME_PATH"},
    {OPTION("renderer", "NAME", CHOICE, job.browser.renderer), "swiftshader (the default), llvmpipe or gpu",
     .choices = renderer_names},
    {OPTION("no-sandbox", nullptr, FLAG, job.browser.no_sandbox), "turn the browser's sandbox off; root always does"},
    {OPTION("color-tolerance", "LEVELS", INT, pixels.color_tolerance), "how far a channel may differ", 0,
     MAX_COLOR_TOLERANCE},
    {OPTION("share-tolerance", "SHARE", NUMBER, pixels.share_tolerance), "the share of pixels that may differ", 0,
     MAX_SHARE_TOLERANCE},
    {OPTION("ignore-antialiasing", nullptr, FLAG, pixels.ignore_antialiasing),
     "pass over pixels that only smooth an edge"},
    {OPTION("today", "DATE", TEXT, today), "judge review dates as on this day, such as 2027-01-31"},
    {OPTION("source-tree", nullptr, FLAG, source_tree), "print the id of the committed source tree"},
    {OPTION("write", nullptr, FLAG, write), "with --source-tree: put that id into the corpus"},
    {OPTION("refresh-terms", nullptr, FLAG, refresh_terms), "also ask where each licence and terms link leads"},
    {OPTION("workflow-runs", "FILE", TEXT, workflow_runs), "CI's runs, as `gh run list --json` prints them"},
    {OPTION("workflow", "NAME", TEXT, workflow), "the workflowName of the gate among those runs"},
    {OPTION("event", "NAME", TEXT, route.event), "what started the run; GITHUB_EVENT_NAME by default"},
    {OPTION("ref", "REF", TEXT, route.ref), "the full name of the pushed ref; GITHUB_REF by default"},
    {OPTION("branch", "NAME", TEXT, route.branch), "the pull request's own branch; GITHUB_HEAD_REF by default"},
    {OPTION("base", "REV", TEXT, route.base), "the base of the pull request"},
    {OPTION("previous", "REV", TEXT, route.previous), "the head before this push"},
    {OPTION("head", "REV", TEXT, route.head), "the pushed commit; HEAD by default"},
    {OPTION("started", "SECONDS", NUMBER, started),
     "when the clock started, as from `date +%s`; also FRAMEGATE_TIER_STARTED", 1, 1e11},
    {OPTION("help", nullptr, FLAG, help), "show this"},
};

static string_list names_of(struct arena *arena, const struct command *command)
{
    return text_split(arena, arena_printf(arena, "%s help", command->options), " ");
}

static const struct option *find_option(const char *name)
{
    return list_find(&(struct any_list){(char *)table, COUNT_OF(table)}, sizeof *table, name);
}

static bool store_number(const struct option *option, const char *text, void *member, struct error *error)
{
    char *end = nullptr;
    bool whole = option->type == OPTION_INT;
    double number = whole ? (double)strtol(text, &end, 10) : strtod(text, &end);
    if (end == text || *end || !(number >= option->min && number <= option->max))
        return fail(error, ERROR_INPUT, "--%s takes a %snumber from %.10g to %.10g, not \"%s\"", option->name,
                    whole ? "whole " : "", option->min, option->max, text);
    if (whole)
        *(int *)member = (int)number;
    else
        *(double *)member = number;
    return true;
}

static bool store_shard(const char *text, struct shard *shard, struct error *error)
{
    char *end = nullptr;
    long index = strtol(text, &end, 10), count = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    *shard = (struct shard){(int)index, (int)count};
    return (!*end && index >= 1 && index <= count && count <= MAX_SHARDS) ||
           fail(error, ERROR_INPUT, "--shard takes I/N, with I from 1 to N and N at most %d, not \"%s\"", MAX_SHARDS,
                text);
}

static bool store_size(const struct option *option, const char *text, int *size, struct error *error)
{
    char *end = nullptr;
    long width = strtol(text, &end, 10), height = *end && strchr("xX,", *end) ? strtol(end + 1, &end, 10) : 0;
    size[0] = (int)width;
    size[1] = (int)height;
    return (!*end && (double)MIN(width, height) >= option->min && (double)MAX(width, height) <= option->max) ||
           fail(error, ERROR_INPUT, "--%s takes a size such as 390x844, each side from %g to %g, not \"%s\"",
                option->name, option->min, option->max, text);
}

static bool store(const struct option *option, const char *text, struct options *options, struct error *error)
{
    void *member = (char *)options + option->offset;
    switch (option->type) {
    case OPTION_FLAG:
        return (*(bool *)member = !text) || fail(error, ERROR_INPUT, "--%s takes no value", option->name);
    case OPTION_TEXT:
        *(const char **)member = text;
        return true;
    case OPTION_LIST:
        *PUSH(options->arena, *(string_list *)member) = text;
        return true;
    case OPTION_SHARD:
        return store_shard(text_or(text, ""), member, error);
    case OPTION_SIZE:
        return store_size(option, text_or(text, ""), member, error);
    case OPTION_REPORT: {
        const struct stored *stored = stored_open_current(options->arena, text, error);
        return stored && (*(const struct report **)member = stored->report);
    }
    case OPTION_CHOICE:
        return (*(int *)member = text_index(option->choices, text)) >= 0 ||
               fail(error, ERROR_INPUT, "--%s takes %s, not \"%s\"", option->name, option->help, text);
    default:
        return store_number(option, text_or(text, ""), member, error);
    }
}

/* Moves `words` to the option's last word. */
static bool parse_option(const struct command *command, char ***words, struct options *options, struct error *error)
{
    const char *word = text_equal(**words, "-h") ? "help" : **words + strspn(**words, "-");
    const char *name = arena_strndup(options->arena, word, strcspn(word, "=")), *value = strchr(word, '=');
    string_list names = names_of(options->arena, command);
    if (!FIND(names, name))
        return fail(error, ERROR_INPUT, "%s has no option --%s; the nearest is --%s", command->name, name,
                    text_nearest(&names, name));
    const struct option *option = find_option(name);
    if (value)
        value++;
    else if (option->value_name && (*words)[1] && !text_starts_with((*words)[1], "--"))
        value = *++*words;
    if (option->value_name && (!value || !*value))
        return fail(error, ERROR_INPUT, "--%s needs a value: --%s %s", name, name, option->value_name);
    return store(option, value, options, error);
}

bool options_parse(const struct command *command, char **words, struct options *options, struct error *error)
{
    options->job = (struct job_options){command->name, .samples = -1, .warmups = -1, .timeout_ms = -1,
                                        .preflight = references_preflight};
    options->paired.max_seconds = 120;
    for (bool only_arguments = false; *words; words++) {
        if (only_arguments || **words != '-')
            *PUSH(options->arena, options->arguments) = *words;
        else if (text_equal(*words, "--"))
            only_arguments = true;
        else if (!parse_option(command, &words, options, error))
            return false;
    }
    FOR_EACH (host, options->job.allow_hosts)
        if (!url_is_host_pattern(*host))
            return fail(error, ERROR_INPUT, "--allow-host takes " HOST_PATTERN_RULE);
    options->job.quick |= options->watch;
    if (options->job.quick && (options->job.samples >= 0 || options->job.warmups >= 0))
        return fail(error, ERROR_INPUT,
                    "--%s takes one sample and no warm-up, so it does not go with --samples or --warmups",
                    options->watch ? "watch" : "quick");
    if (options->job.quick) {
        options->job.samples = 1;
        options->job.warmups = 0;
        options->paired.exact_only = true;
    }
    size_t count = options->arguments.count;
    return options->help || (count >= command->least_arguments && count <= command->most_arguments) ||
           fail(error, ERROR_INPUT, "usage: framegate %s %s", command->name, command->usage);
}

option_list options_of(struct arena *arena, const struct command *command)
{
    option_list options = {};
    string_list names = names_of(arena, command);
    FOR_EACH (name, names)
        *PUSH(arena, options) = *find_option(*name);
    return options;
}
