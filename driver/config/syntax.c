#include "config/syntax.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/text.h"
#include "base/url.h"
#include "config/map_terms.h"
#include "config/matrix.h"
#include "config/network.h"
#include "config/steps.h"
#include "config/storage.h"

static const struct field network_fields[] = {
    {FIELD("latencyMs", NUMBER, network_limits, latency_ms), "Added to each request.", .max = 60000},
    {FIELD("downloadKbps", NUMBER, network_limits, download_kbps), "Kilobits a second; 0 for no limit.", .max = 1e9},
    {FIELD("uploadKbps", NUMBER, network_limits, upload_kbps), .max = 1e9},
};
static const struct shape network_shape = {SHAPE("network", network_limits, network_fields)};

static bool check_setup(struct reader *reader, const cJSON *json, void *value)
{
    return steps_finish_unmeasured(reader, "steps", &((struct setup *)value)->steps);
}

static const struct field setup_fields[] = {
    {FIELD("page", STRING, setup, page), "By default the scenario's page."},
    {FIELD("ready", POINTER, setup, ready), .shape = &condition_shape},
    {FIELD("steps", OBJECT, setup, steps), nullptr, FIELD_LIST, &step_shape},
};
static const struct shape setup_shape = {SHAPE("setup", setup, setup_fields), .array_key = "steps",
                                         .check = check_setup};

static const struct field freeze_fields[] = {
    {FIELD("seed", INT, freeze, seed), "For Math.random.", .initial = 1},
    {FIELD("frames", INT, freeze, frames), "How many frames the clock advances after the load and after each step.",
     .initial = 30, .min = 1, .max = 10000},
};
static const struct shape freeze_shape = {SHAPE("freeze", freeze, freeze_fields)};

static const struct field geolocation_fields[] = {
    {FIELD("longitude", NUMBER, geolocation, longitude), .required = true, .min = -180, .max = 180},
    {FIELD("latitude", NUMBER, geolocation, latitude), .required = true, .min = -90, .max = 90},
    {FIELD("accuracy", NUMBER, geolocation, accuracy), "In metres.", .max = 1e8},
};
static const struct shape geolocation_shape = {SHAPE("geolocation", geolocation, geolocation_fields)};

static bool check_init_script(struct reader *reader, const cJSON *json, void *value)
{
    const struct init_script *script = value;
    const char *content = script->content;
    if (!content == !script->path)
        return reader_fail(reader, nullptr, "give either the script or {\"path\": ...}");
    bool names_file =
        content && !strpbrk(content, " =(\n") && (text_ends_with(content, ".js") || text_ends_with(content, ".mjs"));
    return !names_file ||
           reader_fail(reader, nullptr, "a string is the script itself; a file is written {\"path\": \"%s\"}", content);
}

static const struct field init_script_fields[] = {
    {FIELD("content", STRING, init_script, content), "JavaScript."},
    {FIELD("path", STRING, init_script, path), "A file that holds it."},
};
static const struct shape init_script_shape = {SHAPE("initScript", init_script, init_script_fields),
                                               .string_key = "content", .check = check_init_script};

static bool check_dialogs(struct reader *reader, const cJSON *json, void *value)
{
    const struct dialog_rule *rule = value;
    return !rule->prompt_text || rule->answer == DIALOG_ACCEPT ||
           reader_fail(reader, "promptText", "a prompt that is dismissed takes no text");
}

static const struct field dialog_fields[] = {
    {FIELD("answer", ENUM, dialog_rule, answer), .choices = dialog_answer_names, .initial = DIALOG_ACCEPT},
    {FIELD("promptText", STRING, dialog_rule, prompt_text), "What is entered into a prompt."},
};
static const struct shape dialog_shape = {SHAPE("dialogs", dialog_rule, dialog_fields), .string_key = "answer",
                                          .check = check_dialogs};

static bool check_patterns(struct reader *reader, const char *key, const string_list *patterns)
{
    FOR_EACH (pattern, *patterns)
        if (!(*pattern)[strspn(*pattern, "* ")])
            return reader_fail(reader, key, "\"%s\" matches everything; name what is meant", *pattern);
    return true;
}

static bool check_settings(struct reader *reader, const cJSON *json, void *value)
{
    const struct settings *settings = value;
    const char *clock = settings->clock;
    if (clock &&
        (isnan(clock_parse(clock)) || strlen(clock) != strlen("2025-01-01T12:00:00Z") || !text_ends_with(clock, "Z")))
        return reader_fail(reader, "clock", "expected a moment in UTC, such as 2025-01-01T12:00:00Z");
    return check_patterns(reader, "allowErrors", &settings->allow_errors) &&
           check_patterns(reader, "backgroundRequests", &settings->background_requests);
}

static const struct field settings_fields[] = {
    {FIELD("warmupRuns", INT, settings, warmup_runs), "Runs that are not measured.", .initial = 1, .max = 1000},
    {FIELD("measurementRuns", INT, settings, measurement_runs), .initial = 5, .min = 1, .max = 100000},
    {FIELD("viewport", NUMBER, settings, viewport), "[width, height] in CSS pixels; by default [1280, 800].",
     FIELD_LIST, .length = 2, .min = 1, .max = 8192},
    {FIELD("deviceScaleFactor", NUMBER, settings, device_scale_factor), .initial = 1, .min = 0.5, .max = 4},
    {FIELD("timeoutMs", INT, settings, timeout_ms), "The deadline of the load, of each step, and of a command.",
     .initial = 30000, .min = 1, .max = 86400000},
    {FIELD("quietMs", INT, settings, quiet_ms),
     "How long nothing must happen for a page without `ready` to be settled.", .initial = 200, .min = 20, .max = 60000},
    {FIELD("exact", BOOL, settings, exact), "false takes pictures and counts in real time, with no exact pass.",
     .initial = true},
    {FIELD("canvas", BOOL, settings, canvas), "false for a page that has no canvas.", .initial = true},
    {FIELD("animated", BOOL, settings, animated), "The page never stops drawing: measure its frame rate."},
    {FIELD("webgl", BOOL, settings, webgl), "false makes WebGL unavailable, to test a fallback.", .initial = true},
    {FIELD("clock", STRING, settings, clock),
     "Fixes Date at this moment, such as 2025-01-01T12:00:00Z. Timers still run."},
    {FIELD("map", STRING, settings, map), MAP_SELECTOR_HELP},
    {FIELD("replay", POINTER, settings, replay), "A HAR file that stands in for the network.", .shape = &replay_shape},
    {FIELD("routes", OBJECT, settings, routes), "Delays, faults, local folders and empty answers, tried in order.",
     FIELD_LIST, &route_shape},
    {FIELD("feeds", OBJECT, settings, feeds), "Scripted server-sent events and websockets.", FIELD_LIST, &feed_shape},
    {FIELD("webgpu", BOOL, settings, webgpu), "Offers WebGPU to a page that would also draw without it."},
    {FIELD("cache", ENUM, settings, cache), "\"warm\" loads the page once before each measured load.",
     .choices = cache_state_names},
    {FIELD("cpuThrottle", NUMBER, settings, cpu_throttle), "Slows the main thread by this factor.", .initial = 1,
     .min = 1, .max = 100},
    {FIELD("network", POINTER, settings, network), "Throttles requests.", .shape = &network_shape},
    {FIELD("timezone", STRING, settings, timezone), "An IANA name; by default UTC."},
    {FIELD("locale", STRING, settings, locale), "By default en-US."},
    {FIELD("touch", BOOL, settings, touch), "The device has a touch screen, which tap and pinch steps need."},
    {FIELD("colorScheme", ENUM, settings, color_scheme), "For prefers-color-scheme; by default light.",
     .choices = color_scheme_names},
    {FIELD("reducedMotion", ENUM, settings, reduced_motion), "For prefers-reduced-motion; by default no-preference.",
     .choices = reduced_motion_names},
    {FIELD("geolocation", POINTER, settings, geolocation), "The device's position, which the page is allowed to read.",
     .shape = &geolocation_shape},
    {FIELD("initScript", POINTER, settings, init_script), "Runs in each document before its own scripts.",
     .shape = &init_script_shape},
    {FIELD("dialogs", POINTER, settings, dialogs), "How alert, confirm and prompt are answered; by default dismissed.",
     .shape = &dialog_shape},
    {FIELD("allowErrors", STRING, settings, allow_errors),
     "Errors whose message or source contains one of these do not fail. * stands for any text.", FIELD_LIST},
    {FIELD("backgroundRequests", STRING, settings, background_requests),
     "Requests whose URL contains one of these are neither awaited nor counted. * stands for any text.", FIELD_LIST},
    {FIELD("cookies", OBJECT, settings, storage.cookies), nullptr, FIELD_LIST, &cookie_shape},
    {FIELD("headers", OBJECT, settings, headers), "Request headers, each set for one origin.", FIELD_LIST,
     &origin_headers_shape},
    {FIELD("storageState", STRING, settings, storage_state_path), "A file that Playwright's storageState() wrote."},
    {FIELD("setup", POINTER, settings, setup), "Untimed steps before each sample, such as a login.",
     .shape = &setup_shape},
    {FIELD("pixels", OBJECT, settings, pixels), "How strictly images are compared; by default exactly.",
     .shape = &pixel_rules_shape},
    {FIELD("freeze", POINTER, settings, freeze),
     "Has the exact pass run a fixed number of frames after the load and after each step.", .shape = &freeze_shape},
};
static const struct shape settings_shape = {SHAPE("settings", settings, settings_fields), .check = check_settings};

static void inherit_defaults(struct reader *reader, void *value)
{
    ((struct scenario *)value)->settings = ((const struct corpus *)reader->context)->defaults;
}

static bool check_scenario_settings(struct reader *reader, const struct scenario *scenario)
{
    const struct corpus *corpus = reader->context;
    if (scenario->page && scenario->settings.feeds.count && (corpus->server.url || url_is_web(scenario->page)))
        return reader_fail(reader, "feeds",
                           "feeds are played by framegate's own server, which this page does not come from");
    if (scenario->page && scenario->settings.freeze && !scenario->settings.exact)
        return reader_fail(reader, "exact", "\"freeze\" is a setting of the exact pass, so that cannot be turned off");
    const double *viewport = scenario->settings.viewport.items;
    FOR_EACH (mask, scenario->settings.pixels.masks) {
        const double *box = mask->box.items;
        if (box && box[0] <= 0 && box[1] <= 0 && box[2] >= viewport[0] && box[3] >= viewport[1])
            return reader_fail(reader, "pixels", "a mask covers the whole viewport, so no comparison could fail");
    }
    const struct step *touch = steps_first_touch(&scenario->steps);
    if (!touch && scenario->page && scenario->settings.setup)
        touch = steps_first_touch(&scenario->settings.setup->steps);
    return !touch || scenario->settings.touch ||
           reader_fail(reader, "touch", "a %s step needs \"touch\": true", step_kind_name(touch->kind));
}

static bool check_scenario(struct reader *reader, const cJSON *json, void *value)
{
    struct scenario *scenario = value;
    if (!name_is_plain(scenario->id))
        return reader_fail(reader, "id", PLAIN_NAME_RULE);
    if (!scenario->page == !scenario->command.count)
        return reader_fail(reader, nullptr, "a scenario needs either \"page\" or \"command\"");
    if (!scenario->page && (scenario->ready || scenario->steps.count))
        return reader_fail(reader, scenario->ready ? "ready" : "steps",
                           "this goes with \"page\", not with \"command\"");
    scenario->json = json;
    return (scenario->matrix || check_scenario_settings(reader, scenario)) && steps_finish(reader, &scenario->steps);
}

static bool read_combination(struct reader *reader, const cJSON *settings, struct scenario *scenario)
{
    return shape_read_over(reader, &settings_shape, settings, &scenario->settings) &&
           check_scenario_settings(reader, scenario);
}

static const struct field scenario_fields[] = {
    {FIELD("id", STRING, scenario, id), .required = true},
    {FIELD("page", STRING, scenario, page), "A path below `root`, with any query; or a URL."},
    {FIELD("command", STRING, scenario, command), "A program and its arguments, run in `root` without a shell.",
     FIELD_LIST},
    {FIELD("tags", STRING, scenario, tags), "For --tag.", FIELD_LIST},
    {FIELD("optIn", BOOL, scenario, opt_in), "Runs only when --tag or --only selects it."},
    {FIELD("ready", POINTER, scenario, ready), "True once the page has loaded. Without it, a quiet window decides.",
     .shape = &condition_shape},
    {FIELD("steps", OBJECT, scenario, steps), nullptr, FIELD_LIST, &step_shape},
    {FIELD("matrix", JSON, scenario, matrix),
     "Settings, each with a list of values or an object of named values. Each combination becomes a scenario."},
    {FIELD(nullptr, OBJECT, scenario, settings), .shape = &settings_shape},
};
static const struct shape scenario_shape = {SHAPE("scenario", scenario, scenario_fields), .prepare = inherit_defaults,
                                            .check = check_scenario};

static bool check_server(struct reader *reader, const cJSON *json, void *value)
{
    struct server_settings *server = value;
    struct url url;
    if (server->command && !server->url)
        return reader_fail(reader, nullptr, "\"command\" needs the \"url\" at which the server will answer");
    if (server->url &&
        !(url_is_web(server->url) &&
          url_parse(reader->arena, text_replace(reader->arena, server->url, SERVER_PORT_MARK, "1"), &url)))
        return reader_fail(reader, "url", "expected an http or https URL");
    if (server->url &&
        (server->port || server->host || server->base_path || server->fallback || server->cross_origin_isolated))
        return reader_fail(reader, "url", "with your own server, only \"command\" and \"timeoutMs\" apply");
    if (server->host && !text_equal(server->host, "localhost") && !text_equal(server->host, "127.0.0.1"))
        return reader_fail(reader, "host", "expected \"localhost\" or \"127.0.0.1\"");
    return true;
}

static const struct field server_fields[] = {
    {FIELD("port", INT, server_settings, port), "By default a free one.", .max = 65535},
    {FIELD("host", STRING, server_settings, host), "The name in the page's URL: 127.0.0.1 (the default) or localhost."},
    {FIELD("basePath", STRING, server_settings, base_path), "The URL path at which `root` is served."},
    {FIELD("fallback", STRING, server_settings, fallback), "The file that answers navigations to missing paths."},
    {FIELD("crossOriginIsolated", BOOL, server_settings, cross_origin_isolated),
     "Sends the headers that SharedArrayBuffer needs."},
    {FIELD("url", STRING, server_settings, url), "Your own server, instead of framegate's. Pages are relative to it."},
    {FIELD("command", STRING, server_settings, command),
     "A shell command that starts it, run beside the corpus. {port} here and in `url` stands for a free port."},
    {FIELD("timeoutMs", INT, server_settings, timeout_ms), "How long it may take to answer.", .initial = 60000,
     .min = 1, .max = 3600000},
};
static const struct shape server_shape = {SHAPE("server", server_settings, server_fields), .check = check_server};

static void prepare_corpus(struct reader *reader, void *value)
{
    static const double viewport[] = {1280, 800};
    struct corpus *corpus = value;
    corpus->root = ".";
    corpus->snapshots = "snapshots";
    corpus->defaults.viewport = (number_list){arena_copy(reader->arena, viewport, sizeof viewport), 2};
    corpus->defaults.timezone = "UTC";
    corpus->defaults.locale = "en-US";
}

static bool check_corpus(struct reader *reader, const cJSON *json, void *value)
{
    struct corpus *corpus = value;
    if (!CHECK_IDS(reader, "scenarios", corpus->scenarios) || !matrix_expand(reader, corpus, read_combination) ||
        !CHECK_IDS(reader, "scenarios", corpus->scenarios))
        return false;
    FOR_EACH (host, corpus->allow_hosts)
        if (!url_is_host_pattern(*host))
            return reader_fail(reader, "allowHosts", "\"%s\" is not " HOST_PATTERN_RULE, *host);
    return true;
}

static const struct field corpus_fields[] = {
    {FIELD("schemaVersion", INT, corpus, schema_version), .required = true, .min = CORPUS_SCHEMA_VERSION,
     .max = CORPUS_SCHEMA_VERSION},
    {FIELD("id", STRING, corpus, id), .required = true},
    {FIELD("root", STRING, corpus, root), "The folder that is served; by default the corpus's own."},
    {FIELD("mounts", STRING, corpus, mounts), "Further folders, by the URL path at which they are served.", FIELD_MAP},
    {FIELD("budgets", STRING, corpus, budgets), "The budget file."},
    {FIELD("references", STRING, corpus, references), "A reference corpus; the run fails if what it pins has drifted."},
    {FIELD("snapshots", STRING, corpus, snapshots), "The folder of approved images; by default \"snapshots\"."},
    {FIELD("data", STRING, corpus, data), "Fixture files and folders that are part of the corpus's hash.", FIELD_LIST},
    {FIELD("allowHosts", STRING, corpus, allow_hosts), "Hosts that pages may reach besides loopback.", FIELD_LIST},
    {FIELD("browserMajor", INT, corpus, browser_major), "Refuses to run on another major version.", .max = 10000},
    {FIELD("server", OBJECT, corpus, server), .shape = &server_shape},
    {FIELD("defaults", OBJECT, corpus, defaults), "Settings for every scenario that does not give its own.",
     .shape = &settings_shape},
    {FIELD("scenarios", OBJECT, corpus, scenarios), nullptr, FIELD_LIST, &scenario_shape, .required = true},
};
const struct shape corpus_shape = {SHAPE("corpus", corpus, corpus_fields), .prepare = prepare_corpus,
                                   .check = check_corpus};
