#include "plan/record.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "config/corpus.h"
#include "config/har.h"
#include "network/recorder.h"

struct archive {
    const char *identity, *path; /* the first is the same however the second is written */
    const struct replay *replay;
    cJSON *entries;
    const cJSON *earlier;
    struct table recorded; /* which scenario's recorder gave each key */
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

/* Scenarios that share a file mostly ask for the same. Ranges of one file have one key, and are all kept. */
static void add_entries(struct job *job, struct archive *archive, const cJSON *entries)
{
    const cJSON *entry = nullptr;
    cJSON_ArrayForEach (entry, entries) {
        const char *key = har_key(job->arena, job->corpus, archive->replay, json_string(entry, "request.method"),
                                  json_string(entry, "request.url"), json_string(entry, "request.postData.text"));
        const cJSON *giver = table_get(&archive->recorded, key);
        if (giver && giver != entries && json_number(entry, "response.status") != 206)
            continue;
        table_set(job->arena, &archive->recorded, key, entries);
        cJSON_AddItemReferenceToArray(archive->entries, (cJSON *)entry);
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
    add_entries(job, archive, sampler->recorder->entries);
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
    /* The scenarios that were left out may need what the file held. */
    if (job->report->left_out.count)
        add_entries(job, archive, archive->earlier);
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
