#include "plan/approve.h"

#include <unistd.h>

#include "artifact/snapshot_store.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "capture/image/blank.h"
#include "config/corpus.h"

static const struct picture *picture_of(const struct result *result, const char *name)
{
    const struct sample *pictured = series_pictured(&result->series);
    return !pictured ? nullptr : name ? FIND(pictured->snapshots, name) : pictured->screenshot;
}

/* A final screenshot is stored only if it has a difference from a baseline to excuse. */
static bool ending_has_changed(const struct result *result)
{
    FOR_EACH (check, result->pixel_checks)
        if (!check->name && check->against == AGAINST_BASELINE && check->outcome != PIXELS_SAME &&
            check->outcome != PIXELS_UNSTABLE)
            return true;
    return false;
}

static const char *refusal_of(const struct result *result, const char *name)
{
    if (series_failure(&result->series))
        return "its scenario had a broken sample";
    FOR_EACH (check, result->pixel_checks)
        if (check->against == AGAINST_SAMPLE && check->outcome == PIXELS_DIFFERENT && text_equal(check->name, name))
            return "its samples disagree with each other";
    return picture_of(result, name) ? nullptr : "the artifact does not have it";
}

/* An image that stays as it was keeps its scene too, so that approving again changes no file. */
static bool approve_scene(struct arena *scratch, const struct stored *stored, const char *scene,
                          const struct approval *approval, struct error *error)
{
    const char *path = snapshot_store_scene_path(scratch, approval->path);
    if (!approval->changed && path_is_file(path))
        return true;
    unlink(path);
    struct bytes text;
    return !scene || (stored_read(scratch, stored, scene, nullptr, &text, error) &&
                      file_write(path, text.data, text.length, error));
}

static bool approve_one(struct arena *arena, struct arena *scratch, const struct stored *stored, const char *folder,
                        const struct result *result, struct approval *approval, struct error *error)
{
    if ((approval->refusal = refusal_of(result, approval->name)))
        return true;
    struct picture *picture = arena_copy(scratch, picture_of(result, approval->name), sizeof *picture);
    picture->name = approval->name; /* the artifact has no say in the file's name */
    struct bytes png;
    struct image image;
    if (!stored_read(scratch, stored, picture->path, picture->sha256, &png, error) ||
        !image_decode(scratch, picture->path, png, &image, error))
        return false;
    if (picture->blank || image_is_one_colour(&image)) {
        approval->refusal = "it is blank";
        return true;
    }
    approval->path = snapshot_store_put(arena, folder, approval->scenario_id, picture, png,
                                        report_environment_of(stored->report, result), &approval->changed, error);
    return approval->path &&
           approve_scene(scratch, stored, series_scene_of(&result->series, approval->name, picture->path), approval,
                         error);
}

bool approve_snapshots(struct arena *arena, const struct stored *stored, const struct corpus *corpus,
                       const string_list *only, approval_list *approvals, struct error *error)
{
    if (!text_equal(corpus->id, stored->report->corpus.id))
        return fail(error, ERROR_INPUT, "%s ran the corpus \"%s\", but %s is \"%s\": name the right one with --corpus",
                    stored->name, stored->report->corpus.id, corpus->file, corpus->id);
    const char *folder = corpus_path(arena, corpus, corpus->snapshots);
    bool ok = true;
    FOR_EACH (scenario, corpus->scenarios) {
        const struct result *result = FIND(stored->report->results, scenario->id);
        if (!result || !scenario_is_selected(scenario, only))
            continue;
        string_list names = {};
        FOR_EACH (step, scenario->steps)
            if (step->kind == STEP_SNAPSHOT)
                *PUSH(arena, names) = step->text;
        if (scenario->page && ending_has_changed(result))
            *PUSH(arena, names) = nullptr;
        for (size_t i = 0; ok && i < names.count; i++) {
            struct approval *approval = PUSH(arena, *approvals);
            *approval = (struct approval){scenario->id, names.items[i]};
            struct arena *scratch = arena_new();
            ok = approve_one(arena, scratch, stored, folder, result, approval, error);
            arena_free(scratch);
        }
    }
    return ok &&
           (approvals->count ||
            fail(error, ERROR_INPUT,
                 "%s has no snapshot of the selected scenarios, and no final screenshot that differs from a baseline",
                 stored->name));
}
