#include "measure/picture_checks.h"

#include "artifact/snapshot_store.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

typedef LIST(const struct picture *) picture_refs;

struct checker {
    struct file_store *files;
    struct result *result;
    struct arena *scratch;
    struct error *error;
};

void pixels_record(struct arena *arena, const struct diff *diff, struct pixel_check *check)
{
    check->compared = diff->compared;
    check->different = diff->different;
    check->max_delta = diff->max_delta;
    check->resized = !diff->same_size;
    check->region_count = diff->region_count;
    check->regions = (box_list){arena_copy(arena, diff->regions.items, diff->regions.count * sizeof(struct box)),
                                diff->regions.count};
}

static bool may_cover_all(const struct picture *picture)
{
    double area = 0;
    FOR_EACH (mask, picture->masks)
        area += (double)mask->width * mask->height;
    return area >= (double)picture->width * picture->height;
}

static bool decode_and_compare(struct checker *checker, struct arena *scratch, const struct picture *expected,
                               const struct picture *actual, struct pixel_check *check)
{
    struct file_store *files = checker->files;
    const struct pixel_rules *rules = &checker->result->pixels;
    const char *paths[] = {path_join(scratch, files->folder, expected->path),
                           path_join(scratch, files->folder, actual->path)};
    struct image images[2];
    if (!image_read_pair(scratch, paths, images, checker->error))
        return false;
    struct diff_rules diff_rules = {rules->color_tolerance, rules->ignore_antialiasing};
    /* Where a masked element was counts only under the same rules: a mask that was taken out hides nothing. */
    FOR_EACH (mask, expected->masks)
        if (text_equal(expected->mask_rules, actual->mask_rules))
            *PUSH(scratch, diff_rules.masks) = *mask;
    FOR_EACH (mask, actual->masks)
        *PUSH(scratch, diff_rules.masks) = *mask;
    struct diff diff = diff_images(scratch, &images[0], &images[1], &diff_rules);
    pixels_record(files->arena, &diff, check);
    check->outcome = diff_is_within(&diff, rules->share_tolerance) ? PIXELS_SAME : PIXELS_DIFFERENT;
    return (check->outcome == PIXELS_SAME && !diff.different) ||
           (check->diff = file_store_put(files, diff_draw(scratch, &diff, &images[1]), "png", checker->error));
}

/* Stops at the first of `actuals` that differs. */
static bool compare(struct checker *checker, const struct picture *expected, picture_refs actuals,
                    struct pixel_check *check)
{
    struct pixel_check pattern = {check->name, check->against, PIXELS_SAME, expected->path, .note = check->note};
    FOR_EACH (actual, actuals) {
        *check = pattern;
        check->actual = (*actual)->path;
        check->compared = (double)(*actual)->width * (*actual)->height;
        if (text_equal(expected->sha256, (*actual)->sha256) && !may_cover_all(*actual))
            continue;
        struct arena *scratch = arena_new();
        bool ok = decode_and_compare(checker, scratch, expected, *actual, check);
        arena_free(scratch);
        if (!ok || check->outcome != PIXELS_SAME)
            return ok;
    }
    return true;
}

bool pixels_compare(struct file_store *files, const struct pixel_rules *rules, const struct picture *expected,
                    const struct picture *actual, struct pixel_check *check, struct error *error)
{
    return compare(&(struct checker){files, &(struct result){.pixels = *rules}, .error = error}, expected,
                   (picture_refs){&actual, 1}, check);
}

/* The different pictures that the series has of a snapshot, or with null of the end of the journey. */
static picture_refs distinct_pictures(struct arena *arena, const struct series *series, const char *name)
{
    picture_refs pictures = {};
    struct table seen = {};
    FOR_EACH (sample, series->samples) {
        const struct picture *picture = name ? FIND(sample->snapshots, name) : sample->screenshot;
        if (!picture || !series_shows(series, sample) || table_get(&seen, picture->sha256))
            continue;
        table_set(arena, &seen, picture->sha256, picture);
        *PUSH(arena, pictures) = picture;
    }
    return pictures;
}

static bool check_stability(struct checker *checker, picture_refs pictures, struct pixel_check *check)
{
    *check = (struct pixel_check){pictures.items[0]->name, AGAINST_SAMPLE};
    return compare(checker, pictures.items[0], (picture_refs){pictures.items + 1, pictures.count - 1}, check);
}

static bool compare_with_approved(struct checker *checker, const struct approved *approved, picture_refs pictures,
                                  struct pixel_check *check)
{
    struct arena *arena = checker->files->arena;
    struct bytes png;
    if (!file_read(checker->scratch, approved->path, IMAGE_FILE_LIMIT, &png, checker->error))
        return false;
    if (text_starts_with((char *)png.data, "version https://git-lfs"))
        return fail(checker->error, ERROR_INPUT, "%s is a Git LFS pointer: run `git lfs pull`", approved->path);
    struct picture expected = {.sha256 = digest_bytes(checker->scratch, png.data, png.length),
                               .masks = approved->masks,
                               .mask_rules = approved->mask_rules};
    check->note = arena_strdup(arena, text_or(approved->differences, path_name(approved->path)));
    if (!(expected.path = file_store_put(checker->files, png, "png", checker->error)))
        return false;
    if (!compare(checker, &expected, pictures, check))
        return fail(checker->error, checker->error->kind, "the approved image %s: %s", approved->path,
                    checker->error->message);
    if (check->outcome == PIXELS_DIFFERENT && approved->differences)
        check->outcome = PIXELS_FOREIGN;
    return true;
}

static bool check_snapshot(struct checker *checker, const char *name, const char *folder,
                           const struct environment *environment)
{
    struct result *result = checker->result;
    picture_refs pictures = distinct_pictures(checker->scratch, &result->series, name);
    struct pixel_check *check = PUSH(checker->files->arena, result->pixel_checks);
    approved_list candidates;
    if (!check_stability(checker, pictures, check) ||
        !snapshot_store_find(checker->scratch, folder, result->id, name, environment, &candidates, checker->error))
        return false;
    if (check->outcome != PIXELS_SAME)
        return true;
    *check = (struct pixel_check){name, AGAINST_APPROVED, PIXELS_MISSING, .actual = pictures.items[0]->path};
    FOR_EACH (approved, candidates) {
        struct pixel_check attempt = {name, AGAINST_APPROVED};
        if (!compare_with_approved(checker, approved, pictures, &attempt))
            return false;
        if (attempt.outcome == PIXELS_SAME || approved == candidates.items)
            *check = attempt;
        if (attempt.outcome == PIXELS_SAME)
            break;
    }
    return true;
}

bool pixels_check_snapshots(struct file_store *files, struct result *result, const char *folder,
                            const struct environment *environment, struct error *error)
{
    const struct sample *pictured = series_pictured(&result->series);
    struct checker checker = {files, result, arena_new(), error};
    bool ok = true;
    for (size_t i = 0; ok && pictured && i < pictured->snapshots.count; i++)
        ok = check_snapshot(&checker, pictured->snapshots.items[i].name, folder, environment);
    arena_free(checker.scratch);
    return ok;
}

/* A final screenshot has no approved image of its own: the last snapshot speaks for it, if it shows the same. */
static bool is_approved(struct checker *checker, const char *name, picture_refs pictures, bool *approved)
{
    const struct sample *pictured = series_pictured(&checker->result->series);
    *approved = false;
    if (!name && pictured->snapshots.count) {
        const struct picture *last = &pictured->snapshots.items[pictured->snapshots.count - 1];
        struct pixel_check check = {};
        if (!compare(checker, last, pictures, &check))
            return false;
        name = check.outcome == PIXELS_SAME ? last->name : nullptr;
    }
    FOR_EACH (check, checker->result->pixel_checks)
        *approved |= name && text_equal(check->name, name) && check->against == AGAINST_APPROVED &&
                     check->outcome == PIXELS_SAME;
    return true;
}

static bool check_against_baseline(struct checker *checker, const char *name, const char *foreign)
{
    struct result *result = checker->result;
    picture_refs old = distinct_pictures(checker->scratch, result->baseline, name);
    picture_refs new = distinct_pictures(checker->scratch, &result->series, name);
    if (!old.count || !new.count)
        return true;
    struct pixel_check check = {name, AGAINST_BASELINE}, stability;
    bool approved = false;
    if (!compare(checker, old.items[0], new, &check))
        return false;
    if (check.outcome != PIXELS_SAME) {
        if (!check_stability(checker, old, &stability) || !is_approved(checker, name, new, &approved))
            return false;
        const struct sample *pictured = series_pictured(result->baseline);
        bool unstable = stability.outcome != PIXELS_SAME || (pictured->animated && !pictured->frozen);
        check.outcome = approved   ? PIXELS_APPROVED
                        : unstable ? PIXELS_UNSTABLE
                        : foreign  ? PIXELS_FOREIGN
                                   : PIXELS_DIFFERENT;
        check.note = foreign;
    }
    /* A journey that ends with a snapshot shows the same twice. */
    FOR_EACH (other, result->pixel_checks)
        if (other->against == AGAINST_BASELINE && text_equal(other->expected, check.expected) &&
            text_equal(other->actual, check.actual))
            return true;
    *PUSH(checker->files->arena, result->pixel_checks) = check;
    return true;
}

bool pixels_check_baseline(struct file_store *files, struct result *result, const char *foreign, struct error *error)
{
    const struct sample *pictured = series_pictured(&result->series);
    struct checker checker = {files, result, arena_new(), error};
    bool ok = true;
    for (size_t i = 0; ok && pictured && i <= pictured->snapshots.count; i++)
        ok = check_against_baseline(
            &checker, i < pictured->snapshots.count ? pictured->snapshots.items[i].name : nullptr, foreign);
    arena_free(checker.scratch);
    return ok;
}
