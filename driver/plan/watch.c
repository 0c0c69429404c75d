#include "plan/watch.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/file_survey.h"
#include "base/path.h"
#include "base/text.h"
#include "base/url.h"
#include "config/corpus.h"
#include "plan/fixed.h"
#include "plan/history.h"

/* Files must also be the same at two looks in a row, so that a build has finished writing. */
constexpr int LOOK_INTERVAL_US = 250000;

struct watched {
    const char *id;
    const struct scenario *scenario;
    struct arena *arena;
    string_list urls;   /* the paths that its last run asked our server for, found or not */
    const char *digest; /* of its files when it last ran; null if it is due */
};

struct watch {
    const char *target;
    struct job_options options;
    const struct watch_listener *listener;
    struct history *history;
    struct file_survey survey;
    bool has_run;

    /* These last as long as the corpus stays the same. */
    string_list corpus_files;
    const char *corpus_digest;
    const struct corpus *corpus;
    struct job *keeper; /* measures nothing: it holds the selection, the browser and its environment */
    struct site *site;
    LIST(struct watched) pages;
};

static void add_file(struct arena *arena, const struct corpus *corpus, const char *path, string_list *files)
{
    if (path)
        *PUSH(arena, *files) = corpus_path(arena, corpus, path);
}

/* `is_there` is false while a build has removed all that the page loaded. */
static struct files_state state_of(struct watch *watch, struct arena *arena, const struct watched *page, bool *is_there)
{
    const struct corpus *corpus = watch->corpus;
    const struct settings *settings = &page->scenario->settings;
    string_list files = {};
    FOR_EACH (url, page->urls) {
        const char *file = site_file(arena, watch->site, *url);
        if (file)
            *PUSH(arena, files) = file;
    }
    *is_there = files.count || !page->urls.count;
    /* What another server sends cannot be traced to its files. */
    if (!page->urls.count)
        *PUSH(arena, files) = watch->site->root;
    *PUSH(arena, files) = text_or(watch->options.budgets, "");
    add_file(arena, corpus, corpus->budgets, &files);
    add_file(arena, corpus, corpus->snapshots, &files);
    add_file(arena, corpus, settings->replay ? settings->replay->har : nullptr, &files);
    FOR_EACH (route, settings->routes)
        add_file(arena, corpus, route->folder, &files);
    return file_survey_take(&watch->survey, arena, &files);
}

static void note_urls(struct watched *page, const struct sampler *sampler)
{
    arena_free(page->arena);
    page->arena = arena_new();
    page->urls = (string_list){};
    if (!sampler->site->is_ours)
        return;
    FOR_EACH (resource, sampler->series->resources)
        if (resource->sha256)
            *PUSH(page->arena, page->urls) = arena_strdup(page->arena, resource->url);
    FOR_EACH (path, sampler->missing) {
        const char *url = url_decode(page->arena, *path, strcspn(*path, "?#"));
        if (url)
            *PUSH(page->arena, page->urls) = url;
    }
}

/* A file that was written during the round may have been loaded before that. */
static void note_state(struct watch *watch, struct arena *scratch, struct watched *page, double started_at)
{
    bool is_there = false;
    struct files_state state = state_of(watch, scratch, page, &is_there);
    bool is_stale = page->urls.count && state.changed_at >= started_at && state.changed_at <= clock_epoch_seconds();
    page->digest = is_stale ? nullptr : arena_strdup(watch->keeper->arena, state.digest);
}

static bool measure(struct watch *watch, struct job *job, struct error *error)
{
    struct launcher *own = job->launcher;
    job->launcher = watch->keeper->launcher;
    bool ok = true;
    FOR_EACH (scenario, job->corpus->scenarios) {
        if (!ok)
            break;
        struct result *result = job_result(job, scenario);
        struct sampler *sampler = job_sampler(job, watch->site, scenario, &result->series);
        ok = plan_fixed_with_sampler(job, sampler, result, error);
        note_urls(FIND(watch->pages, scenario->id), sampler);
    }
    job->report->environment = *job->launcher->environment;
    job->launcher = own; /* the one that finishing the job ends */
    return ok;
}

static bool run_round(struct watch *watch, struct arena *arena, const string_list *ids, struct error *error)
{
    double started_at = clock_epoch_seconds();
    struct job_options options = watch->options;
    options.only = *ids;
    options.stored_baseline = history_baseline(watch->history, arena, ids);
    struct job *job = job_open(arena, watch->corpus, &options, error);
    if (!watch->survey.ignored)
        watch->survey.ignored = path_real(watch->survey.arena, options.output);
    bool planned = job && measure(watch, job, error);
    if (planned)
        watch->listener->finish(job);
    else
        error_set(error, error->kind, "%s", redact_text(arena, &watch->corpus->secrets, error->message));
    FOR_EACH (id, *ids)
        note_state(watch, arena, FIND(watch->pages, *id), started_at);
    watch->has_run |= planned;
    return planned && history_add(watch->history, options.output, error);
}

/* Waits until the corpus or the files of some pages have changed. `ids` gets those pages, and none for the corpus. */
static bool await_change(struct watch *watch, struct arena *arena, string_list *ids, struct error *error)
{
    char earlier[DIGEST_HEX_LENGTH + 1] = "";
    for (bool is_steady = false; !is_steady;) {
        usleep(LOOK_INTERVAL_US);
        if (!clock_within(INFINITY, error))
            return false;
        struct arena *scratch = arena_new();
        struct buffer changes = {};
        string_list due = {};
        const char *corpus_digest = file_survey_take(&watch->survey, scratch, &watch->corpus_files).digest;
        if (!text_equal(corpus_digest, watch->corpus_digest))
            buffer_puts(&changes, corpus_digest);
        for (size_t i = 0; i < watch->pages.count && text_equal(corpus_digest, watch->corpus_digest); i++) {
            bool is_there = false;
            const char *digest = state_of(watch, scratch, &watch->pages.items[i], &is_there).digest;
            if (is_there && !text_equal(digest, watch->pages.items[i].digest)) {
                *PUSH(scratch, due) = watch->pages.items[i].id;
                buffer_printf(&changes, "%zu %s\n", i, digest);
            }
        }
        bool has_changes = changes.length;
        const char *digest = digest_text(scratch, buffer_finish(&changes, scratch));
        is_steady = has_changes && text_equal(digest, earlier);
        memcpy(earlier, digest, sizeof earlier);
        for (size_t i = 0; is_steady && i < due.count; i++)
            *PUSH(arena, *ids) = due.items[i];
        arena_free(scratch);
    }
    return true;
}

static bool read_corpus(struct watch *watch, struct arena *arena, struct error *error)
{
    struct job_options options = watch->options;
    const char *scratch = folder_scratch(arena, error);
    if (!scratch || !(watch->corpus = corpus_open(arena, watch->target, error)))
        return false;
    options.output = path_join(arena, scratch, "artifact");
    options.recording = true;
    watch->corpus_files = (string_list){};
    *PUSH(arena, watch->corpus_files) = text_or(watch->corpus->file, "");
    FOR_EACH (scenario, watch->corpus->scenarios) {
        add_file(arena, watch->corpus, scenario->settings.storage_state_path, &watch->corpus_files);
        const struct init_script *script = scenario->settings.init_script;
        add_file(arena, watch->corpus, script ? script->path : nullptr, &watch->corpus_files);
        FOR_EACH (feed, scenario->settings.feeds)
            add_file(arena, watch->corpus, feed->file, &watch->corpus_files);
    }
    return (watch->keeper = job_open(arena, watch->corpus, &options, error));
}

/* `ids` gets every page. */
static bool open_corpus(struct watch *watch, struct arena *arena, string_list *ids, struct error *error)
{
    bool ok = read_corpus(watch, arena, error);
    watch->corpus_digest = file_survey_take(&watch->survey, arena, &watch->corpus_files).digest;
    if (!ok || !(watch->site = job_site(watch->keeper, arena, watch->keeper->corpus, nullptr, nullptr, error)))
        return false;
    FOR_EACH (scenario, watch->keeper->corpus->scenarios) {
        if (scenario->page) {
            *PUSH(arena, watch->pages) = (struct watched){scenario->id, scenario};
            *PUSH(arena, *ids) = scenario->id;
        }
    }
    return ids->count || fail(error, ERROR_INPUT, "--watch runs pages, and every selected scenario is a command");
}

static bool may_go_on(const struct watch *watch, const struct error *error)
{
    if (!watch->has_run || error->kind == ERROR_MACHINE || error->kind == ERROR_INTERRUPTED)
        return false;
    watch->listener->complain(error);
    return true;
}

/* Returns true when the corpus has changed. */
static bool watch_corpus(struct watch *watch, struct arena *arena, struct error *error)
{
    string_list ids = {};
    bool ok = open_corpus(watch, arena, &ids, error) || may_go_on(watch, error);
    struct arena *due = nullptr;
    do {
        struct arena *round = arena_new();
        ok = ok && (!ids.count || run_round(watch, round, &ids, error) || may_go_on(watch, error));
        arena_free(round);
        arena_free(due);
        due = arena_new();
        ids = (string_list){};
        if (ok)
            watch->listener->waiting();
        ok = ok && await_change(watch, due, &ids, error);
    } while (ok && ids.count);
    arena_free(due);
    FOR_EACH (page, watch->pages)
        arena_free(page->arena);
    watch->pages = (typeof(watch->pages)){};
    return ok;
}

void plan_watch(struct arena *arena, const char *target, const struct job_options *options,
                const struct watch_listener *listener, struct error *error)
{
    struct watch watch = {target, *options, listener, history_new(arena, error), {arena}};
    for (bool ok = watch.history; ok;) {
        struct arena *session = arena_new();
        ok = watch_corpus(&watch, session, error);
        /* If the corpus cannot be read next time, these are still the files to wait for. */
        string_list files = {};
        FOR_EACH (file, watch.corpus_files)
            *PUSH(arena, files) = arena_strdup(arena, *file);
        watch.corpus_files = files;
        arena_free(session);
    }
}
