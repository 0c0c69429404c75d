/* What to measure: a corpus and its scenarios, as corpus/ reads them. */
#pragma once

#include "base/json.h"
#include "base/list.h"
#include "base/redact.h"
#include "model/keys.h"
#include "model/metric.h"
#include "model/network.h"
#include "model/pixel_rules.h"

/* Something about a page that can be true: an expression, or a visible element. */
struct condition {
    const char *expression;
    const char *selector, *text;
    double ms; /* only in a wait step; else NAN */
};

struct map_feature {
    const char *layer;
    const cJSON *where;
};

/* Where to aim: a point in the viewport, an element's centre or a point within it, or a place on a map. */
struct spot {
    const char *selector, *text;
    number_list at;
    number_list lng_lat;
    struct map_feature *feature;
    const char *map; /* a selector */
};

/* Accepts null. */
bool spot_is_on_map(const struct spot *spot);

/* What a map's camera is to show. What is empty or NAN stays as it is. */
struct map_view {
    number_list center, bounds;
    double zoom, bearing, pitch;
    const char *map; /* a selector */
};

struct tour_stop {
    const char *name;
    struct map_view view;
};

enum step_kind : int {
#define STEP(kind, ...) STEP_##kind,
#include "model/step_list.h"
    STEP_KIND_COUNT,
};

enum mouse_button : int { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE };
extern const char *const mouse_button_names[];

typedef LIST(struct step) step_list;

struct step {
    enum step_kind kind;
    const char *name;  /* as given, or null */
    const char *label; /* the name, or the kind and the step's number, such as "click2" */
    bool headline;     /* its latency is interactionLatencyMs */
    struct spot *spot, *to;
    struct condition *condition, *until;
    struct map_view *view;
    LIST(struct tour_stop) tour;
    const char *text; /* the key, the text to type, the script, or the snapshot's name */
    number_list size;
    bool flag; /* the value of a step that takes true or false */
    int cycles;
    step_list steps; /* a cycle of a repeat; of any other step, its `undo` */
    double heap_bytes_per_cycle;
    enum mouse_button button;
    LIST(enum modifier) modifiers;
    int clicks, moves;
    double delta_y, scale;
    struct spot *element; /* what is scrolled or selected from: no pointer goes there */
    const cJSON *option;  /* a string, or a list of them */
    const cJSON *equals;
    const char *unit;
    enum direction direction;
};

/* Whether the step sends input events. */
bool step_is_input(const struct step *step);
/* Whether they come from fingers. */
bool step_is_touch(const struct step *step);

/* Whether it does anything to the page. */
bool step_acts(const struct step *step);
bool step_has_undo(const struct step *step);

struct cookie {
    const char *name, *value, *domain, *path, *same_site;
    double expires;
    bool http_only, secure;
};

typedef LIST(struct cookie) cookie_list;

struct stored_origin {
    const char *origin;
    pair_list local_storage;
    const cJSON *databases, *files; /* of IndexedDB and the private file system, as Playwright writes them */
};

static inline bool origin_has_databases(const struct stored_origin *origin)
{
    return (origin->databases && origin->databases->child) || (origin->files && origin->files->child);
}

/* Playwright's storageState. */
struct storage_state {
    cookie_list cookies;
    LIST(struct stored_origin) origins;
};

struct origin_headers {
    const char *origin; /* null for the page's own */
    pair_list headers;
};

struct network_limits {
    double latency_ms, download_kbps, upload_kbps;
};

struct setup {
    const char *page;
    struct condition *ready;
    step_list steps;
};

/* Has the exact pass run a fixed number of frames, instead of waiting for the page to rest. */
struct freeze {
    int seed, frames;
};

enum cache_state : int { CACHE_COLD, CACHE_WARM };
extern const char *const cache_state_names[];

enum color_scheme : int { SCHEME_LIGHT, SCHEME_DARK, SCHEME_NO_PREFERENCE };
extern const char *const color_scheme_names[];

enum reduced_motion : int { MOTION_NO_PREFERENCE, MOTION_REDUCE };
extern const char *const reduced_motion_names[];

struct geolocation {
    double longitude, latitude, accuracy;
};

struct init_script {
    const char *path;    /* null if the corpus has the script itself */
    const char *content; /* null until that file is read */
};

enum dialog_answer : int { DIALOG_DISMISS, DIALOG_ACCEPT };
extern const char *const dialog_answer_names[];

struct dialog_rule {
    enum dialog_answer answer;
    const char *prompt_text;
};

/* What `defaults` can set for every scenario. */
struct settings {
    int warmup_runs, measurement_runs;
    number_list viewport;
    double device_scale_factor;
    int timeout_ms, quiet_ms;
    bool exact, canvas, animated, webgl, webgpu;
    const char *clock;
    const char *map; /* a selector */
    LIST(struct route) routes;
    feed_list feeds;
    struct replay *replay;
    enum cache_state cache;
    double cpu_throttle;
    struct network_limits *network;
    const char *timezone, *locale;
    bool touch;
    enum color_scheme color_scheme;
    enum reduced_motion reduced_motion;
    struct geolocation *geolocation;
    struct init_script *init_script;
    struct dialog_rule *dialogs;
    string_list allow_errors, background_requests;
    const char *storage_state_path;
    struct storage_state storage; /* the file's contents, and the corpus's own cookies */
    LIST(struct origin_headers) headers;
    struct setup *setup;
    struct pixel_rules pixels;
    struct freeze *freeze;
};

struct scenario {
    const char *id;
    const char *page;
    string_list command;
    string_list tags;
    bool opt_in;
    struct condition *ready;
    step_list steps;
    struct settings settings;
    const char *sha256; /* of its definition */
    const cJSON *json;  /* as written */
    const cJSON *matrix;
    /* Of one combination of a matrix: */
    const char *written_id;
    const cJSON *combination; /* its own id and settings, as they would be written */
};

/* Whether the id, or that of its matrix, matches one of the glob patterns. No patterns select everything. */
bool scenario_is_selected(const struct scenario *scenario, const string_list *patterns);

/* Whether a script names `$map` or `$mapIn`. Accepts null. */
bool script_uses_map(const char *script);
/* Whether any of its expressions, places or steps needs the page's map. */
bool scenario_uses_map(const struct scenario *scenario);
/* Whether any of its steps acts. */
bool scenario_acts(const struct scenario *scenario);

/* The journey's last step if it is of that kind, else null. */
const struct step *scenario_last_step(const struct scenario *scenario, enum step_kind kind);
/* metric_describe, with the units and directions of the scenario's report steps. */
struct metric_info scenario_describe_metric(const struct scenario *scenario, const char *name);

/* In a server's command and URL, stands for a free port. */
#define SERVER_PORT_MARK "{port}"

struct server_settings {
    int port;
    const char *host, *base_path, *fallback;
    bool cross_origin_isolated;
    const char *command, *url; /* the user's own server instead of ours */
    int timeout_ms;
};

/* A ${env:NAME} of the corpus. */
struct variable {
    const char *name, *value;
    bool is_credential;
    const char *fingerprint; /* of any other value, which may choose the work */
};

struct corpus {
    int schema_version;
    const char *id;
    const char *root, *budgets, *snapshots, *references;
    pair_list mounts;
    string_list allow_hosts, data;
    int browser_major;
    struct server_settings server;
    struct settings defaults;
    LIST(struct scenario) scenarios;

    const char *file;   /* null for a corpus made up for a page, a folder or a URL */
    const char *folder; /* what its paths are relative to */
    const cJSON *json;  /* as written, with ${env:NAME} unexpanded */
    const char *sha256;
    /* For one side of a comparison: where it has a mounted or routed folder; null if it has none. */
    pair_list moved_folders;
    LIST(struct variable) variables;
    secret_list secrets;
};

/* A path of the corpus, as seen from the working folder. */
const char *corpus_path(struct arena *arena, const struct corpus *corpus, const char *path);
