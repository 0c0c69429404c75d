#include "plan/record.h"

#include <strings.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "config/corpus.h"
#include "config/har.h"
#include "config/har_files.h"
#include "network/recorder.h"

struct archive {
    const char *identity, *path; /* the first is the same however the second is written */
    const struct replay *replay;
    cJSON *entries;
    const cJSON *earlier;
    struct table shared; /* by a request's key: the outcomes that any scenario gets */
    struct table loads;  /* by scenario and key: the entries of the first load that asked */
};
typedef LIST(struct archive) archive_list;

static struct archive *archive_for(struct job *job, archive_list *archives, const struct replay *replay,
                                   struct error *error)
{
    struct arena *arena = job->arena;
    const char *path = corpus_path(arena, job->corpus, replay->har);
    if (!folder_make(path_folder(arena, path), error))
        return nullptr;
    const char *folder = text_or(path_real(arena, path_folder(arena, path)), ".");
    const char *identity = path_join(arena, folder, path_name(path));
    if (FIND(*archives, identity))
        return FIND(*archives, identity);
    const cJSON *earlier = path_is_file(path) ? json_read_file(arena, path, HAR_FILE_LIMIT, error) : nullptr;
    if (path_is_file(path) && !text_equal(json_string(earlier, "log.creator.name"), "framegate")) {
        error_set(error, ERROR_INPUT,
                  "%s was not recorded by framegate, and is left alone: move it away to record anew", path);
        return nullptr;
    }
    struct archive *archive = PUSH(arena, *archives);
    *archive = (struct archive){identity, path, replay, json_own(arena, cJSON_CreateArray()),
                                json_get(earlier, "log.entries")};
    return archive;
}

/* The parts of one file count as different requests. */
static const char *key_of(struct job *job, const struct archive *archive, const cJSON *entry)
{
    const char *key = har_request_of(job->arena, job->corpus, archive->replay, json_string(entry, "request.method"),
                                     json_string(entry, "request.url"), json_string(entry, "request.postData.text"))
                          .key;
    const cJSON *header = nullptr;
    cJSON_ArrayForEach (header, json_get(entry, "response.headers"))
        if (strcasecmp(json_string(header, "name"), "Content-Range") == 0)
            return arena_printf(job->arena, "%s %s", key, json_string(header, "value"));
    return key;
}

/* For each request's key, a hash of its statuses and bodies in their order. */
static struct table outcomes_of(struct job *job, const struct archive *archive, const cJSON *entries)
{
    struct table outcomes = {};
    const cJSON *entry = nullptr;
    cJSON_ArrayForEach (entry, entries) {
        const char *key = key_of(job, archive, entry);
        const char *outcome = arena_printf(job->arena, "%s %d %s", text_or(table_get(&outcomes, key), ""),
                                           json_int(entry, "response.status"),
                                           digest_text(job->arena, json_string(entry, "response.content.text")));
        table_set(job->arena, &outcomes, key, digest_text(job->arena, outcome));
    }
    return outcomes;
}

/* Scenarios that share a file mostly get the same, which is kept once. One that got something else, as another user
 * would, keeps its own. */
static void add_entries(struct job *job, struct archive *archive, const char *scenario, const cJSON *entries)
{
    struct table outcomes = outcomes_of(job, archive, entries);
    cJSON *entry = nullptr;
    cJSON_ArrayForEach (entry, entries) {
        const char *key = key_of(job, archive, entry), *own_key = arena_printf(job->arena, "%s %s", scenario, key);
        const cJSON *load = table_get(&archive->loads, own_key);
        if (load && load != entries)
            continue;
        table_set(job->arena, &archive->loads, own_key, entries);
        const char *outcome = table_get(&outcomes, key), *shared = table_get(&archive->shared, key);
        if (!shared || shared == outcome)
            table_set(job->arena, &archive->shared, key, outcome);
        else if (text_equal(shared, outcome) || json_int(entry, "response.status") == 206)
            continue;
        else
            cJSON_AddStringToObject(entry, HAR_SCENARIO_KEY, scenario);
        cJSON_AddItemReferenceToArray(archive->entries, entry);
    }
}

/* The scenarios that were left out may need what the file held. */
static void keep_earlier_entries(struct job *job, struct archive *archive)
{
    cJSON *entry = nullptr;
    cJSON_ArrayForEach (entry, archive->earlier) {
        const char *owner = json_string(entry, HAR_SCENARIO_KEY);
        if (*owner ? FIND(job->report->left_out, owner) != nullptr
                   : !table_get(&archive->shared, key_of(job, archive, entry)))
            cJSON_AddItemReferenceToArray(archive->entries, entry);
    }
}

static bool record_load(struct job *job, struct site *site, const struct scenario *scenario, bool exact,
                        struct archive *archive, struct error *error)
{
    struct sampler *sampler = job_sampler(job, site, scenario, NEW(job->arena, struct series));
    sampler->recorder = recorder_new(job->arena, job->corpus);
    const struct sample *sample = job_take(job, sampler, (struct sample){.exact = exact}, "recording", error);
    /* A server may answer a second load differently. What only that one asked for is of use all the same. */
    if (!sample || (!sample->passed && !exact))
        return sample && fail(error, ERROR_SUBJECT, "%s failed, so nothing was written: %s", scenario->id,
                              sample_first_fault(job->arena, sample));
    recorder_finish(sampler->recorder);
    add_entries(job, archive, scenario->id, sampler->recorder->entries);
    return true;
}

/* The exact pass may ask for other tiles than a load in real time does. */
static bool record_scenario(struct job *job, struct site *site, const struct scenario *scenario,
                            struct archive *archive, struct error *error)
{
    return record_load(job, site, scenario, false, archive, error) &&
           (!scenario->settings.exact || record_load(job, site, scenario, true, archive, error));
}

static bool write_archive(struct job *job, struct archive *archive, string_list *news, struct error *error)
{
    if (job->report->left_out.count)
        keep_earlier_entries(job, archive);
    cJSON *har = json_own(
        job->arena,
        cJSON_Parse("{\"log\":{\"version\":\"1.2\",\"creator\":{\"name\":\"framegate\",\"version\":\"" FRAMEGATE_VERSION
                    "\"}}}"));
    cJSON_AddItemReferenceToObject(json_get(har, "log"), "entries", archive->entries);
    size_t count = (size_t)cJSON_GetArraySize(archive->entries);
    *PUSH(job->arena, *news) =
        arena_printf(job->arena, "wrote %s: %zu response%s", archive->path, count, text_plural(count));
    return file_write_text(archive->path, json_print_pretty(job->arena, har), error);
}

bool plan_record(struct job *job, const char *from, string_list *news, struct error *error)
{
    archive_list archives = {};
    FOR_EACH (scenario, job->corpus->scenarios)
        if (scenario->page && scenario->settings.replay &&
            !archive_for(job, &archives, scenario->settings.replay, error))
            return false;
    if (!archives.count)
        return fail(error, ERROR_INPUT,
                    "no selected scenario says where its recording goes: add \"replay\": \"NAME.har\"");
    *PUSH(job->arena, job->launcher->options.hosts) = "*";
    struct site *site = job_site(job, job->arena, job->corpus, from, nullptr, error);
    bool ok = site && (!from || job->corpus->server.url ||
                       (site->local = job_site(job, job->arena, job->corpus, nullptr, nullptr, error)));
    FOR_EACH (scenario, job->corpus->scenarios)
        if (ok && scenario->page && scenario->settings.replay)
            ok = record_scenario(job, site, scenario, archive_for(job, &archives, scenario->settings.replay, error),
                                 error);
    FOR_EACH (archive, archives)
        ok = ok && write_archive(job, archive, news, error);
    return ok;
}
