#include "measure/picture_checks.h"

#include <math.h>
#include <string.h>

#include "artifact/snapshot_store.h"
#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

typedef LIST(const struct picture *) picture_refs;

/* With more of a snapshot forgiven, a lost layer could hide. */
constexpr double MAX_UNSTEADY_SHARE = 0.25;

/* Where the loads of one build disagree. */
struct unsteady {
    box_list boxes;
    double pixels;
};

struct checker {
    struct file_store *files;
    struct result *result;
    struct arena *scratch;
    struct error *error;
    struct unsteady forgiven; /* is left out of comparisons */
    struct unsteady *found;   /* if not null, gains what they find */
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
    FOR_EACH (box, checker->forgiven.boxes)
        *PUSH(scratch, diff_rules.masks) = *box;
    struct diff diff = diff_images(scratch, &images[0], &images[1], &diff_rules);
    pixels_record(files->arena, &diff, check);
    check->outcome = diff_is_within(&diff, rules->share_tolerance) ? PIXELS_SAME : PIXELS_DIFFERENT;
    if (checker->found && check->outcome == PIXELS_DIFFERENT) {
        diff_cover(checker->scratch, &diff, &checker->found->boxes);
        checker->found->pixels += diff.different;
    }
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

/* The different pictures that the samples have of a snapshot, or with null of the end of the journey. */
static picture_refs distinct_pictures(struct arena *arena, sample_list samples, const char *name)
{
    picture_refs pictures = {};
    struct table seen = {};
    FOR_EACH (sample, samples) {
        const struct picture *picture = name ? FIND(sample->snapshots, name) : sample->screenshot;
        if (!picture || !sample->passed || table_get(&seen, picture->sha256))
            continue;
        table_set(arena, &seen, picture->sha256, picture);
        *PUSH(arena, pictures) = picture;
    }
    return pictures;
}

static double area_of(const box_list *boxes)
{
    double area = 0;
    FOR_EACH (box, *boxes)
        area += (double)box->width * box->height / 3; /* the rows of boxes overlap by two thirds */
    return area;
}

/* Holds a build's pictures against each other, and forgives from now on the places in which they differ. The check is
 * unstable if those are small, and different if they are not. */
static bool check_stability(struct checker *checker, picture_refs pictures, struct pixel_check *check)
{
    const struct picture *first = pictures.items[0];
    struct checker plain = {checker->files, checker->result, checker->scratch, checker->error,
                            .found = &checker->forgiven};
    double area_before = area_of(&checker->forgiven.boxes);
    *check = (struct pixel_check){first->name, AGAINST_SAMPLE};
    for (size_t i = 1; i < pictures.count; i++) {
        struct pixel_check one = {first->name, AGAINST_SAMPLE};
        if (!compare(&plain, first, (picture_refs){pictures.items + i, 1}, &one))
            return false;
        if (check->outcome == PIXELS_SAME)
            *check = one;
    }
    double area = (area_of(&checker->forgiven.boxes) - area_before) / fmax(1, (double)pictures.count - 1);
    if (check->outcome == PIXELS_DIFFERENT && !check->resized &&
        area <= MAX_UNSTEADY_SHARE * first->width * first->height)
        check->outcome = PIXELS_UNSTABLE;
    return true;
}

/* What lands anywhere by chance was somewhere else again in the other picture. */
static bool is_within_unsteadiness(const struct checker *checker, const struct pixel_check *check)
{
    return checker->forgiven.pixels > 0 && !check->resized && check->different <= checker->forgiven.pixels;
}

/* A scene that was written for another image is left out. */
static bool keep_approved_scene(struct checker *checker, const char *image_path, const char *sha256,
                                struct pixel_check *check)
{
    const char *path = snapshot_store_scene_path(checker->scratch, image_path);
    struct bytes text;
    if (!path_is_file(path))
        return true;
    return file_read(checker->scratch, path, SCENE_FILE_LIMIT, &text, checker->error) &&
           (!strstr((char *)text.data, sha256) ||
            (check->expected_scene = file_store_put(checker->files, text, SCENE_EXTENSION, checker->error)));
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
    if (check->outcome == PIXELS_DIFFERENT && is_within_unsteadiness(checker, check))
        check->outcome = PIXELS_UNSTABLE;
    else if (check->outcome == PIXELS_DIFFERENT && approved->differences)
        check->outcome = PIXELS_FOREIGN;
    return check->outcome != PIXELS_DIFFERENT || keep_approved_scene(checker, approved->path, expected.sha256, check);
}

/* The check against the first candidate that matches; or if none does, against the nearest. */
static bool find_approved(struct checker *checker, const approved_list *candidates, picture_refs pictures,
                          struct pixel_check *check)
{
    const char *name = pictures.items[0]->name;
    *check = (struct pixel_check){name, AGAINST_APPROVED, PIXELS_MISSING, .actual = pictures.items[0]->path};
    FOR_EACH (approved, *candidates) {
        struct pixel_check attempt = {name, AGAINST_APPROVED};
        if (!compare_with_approved(checker, approved, pictures, &attempt))
            return false;
        if (attempt.outcome == PIXELS_SAME || approved == candidates->items)
            *check = attempt;
        if (attempt.outcome == PIXELS_SAME)
            break;
    }
    return true;
}

static bool shows_approved_image(const struct pixel_check *check)
{
    return check->against == AGAINST_APPROVED && (check->outcome == PIXELS_SAME || check->outcome == PIXELS_UNSTABLE);
}

static bool check_snapshot(struct checker *checker, const char *name, const char *folder,
                           const struct environment *environment)
{
    struct result *result = checker->result;
    picture_refs pictures = distinct_pictures(checker->scratch, series_exhibits(&result->series, false), name);
    struct pixel_check *check = PUSH(checker->files->arena, result->pixel_checks);
    checker->forgiven = (struct unsteady){};
    approved_list candidates;
    if (!check_stability(checker, pictures, check) ||
        !snapshot_store_find(checker->scratch, folder, result->id, name, environment, &candidates, checker->error))
        return false;
    if (check->outcome == PIXELS_DIFFERENT)
        return true;
    if (check->outcome == PIXELS_UNSTABLE)
        check = PUSH(checker->files->arena, result->pixel_checks);
    return find_approved(checker, &candidates, pictures, check);
}

/* An approved final screenshot only excuses a difference from a baseline, so it is a check only if it matches. */
static bool check_ending(struct checker *checker, const char *folder, const struct environment *environment)
{
    struct result *result = checker->result;
    picture_refs pictures = distinct_pictures(checker->scratch, series_exhibits(&result->series, false), nullptr);
    struct pixel_check stability, check;
    approved_list candidates;
    checker->forgiven = (struct unsteady){};
    if (!snapshot_store_find(checker->scratch, folder, result->id, FINAL_SCREENSHOT_NAME, environment, &candidates,
                             checker->error))
        return false;
    if (!candidates.count)
        return true;
    if (!check_stability(checker, pictures, &stability) || !find_approved(checker, &candidates, pictures, &check))
        return false;
    if (stability.outcome != PIXELS_DIFFERENT && shows_approved_image(&check)) {
        check.outcome = PIXELS_SAME;
        *PUSH(checker->files->arena, result->pixel_checks) = check;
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
    ok = ok && (!pictured || check_ending(&checker, folder, environment));
    arena_free(checker.scratch);
    return ok;
}

/* The last snapshot speaks for the final screenshot too, if it shows the same. */
static bool is_approved(struct checker *checker, const char *name, picture_refs pictures, bool *approved)
{
    const struct sample *pictured = series_pictured(&checker->result->series);
    const char *stand_in = name;
    *approved = false;
    if (!name && pictured->snapshots.count) {
        const struct picture *last = &pictured->snapshots.items[pictured->snapshots.count - 1];
        struct pixel_check check = {};
        if (!compare(checker, last, pictures, &check))
            return false;
        stand_in = check.outcome == PIXELS_SAME ? last->name : nullptr;
    }
    FOR_EACH (check, checker->result->pixel_checks)
        *approved |=
            shows_approved_image(check) && (text_equal(check->name, name) || text_equal(check->name, stand_in));
    return true;
}

/* Once two pictures are known to differ: what is left of that when each build's unsteady places are left out. */
static bool explain_difference(struct checker *checker, picture_refs old, picture_refs new, struct pixel_check *check)
{
    const struct series *baseline = checker->result->baseline;
    struct pixel_check old_stability, new_stability, whole = *check;
    bool approved = false;
    if (!check_stability(checker, old, &old_stability) || !check_stability(checker, new, &new_stability) ||
        (checker->forgiven.pixels > 0 && !compare(checker, old.items[0], new, check)) ||
        !is_approved(checker, check->name, new, &approved))
        return false;
    const struct sample *pictured = series_pictured(baseline);
    bool was_steady = baseline->passes.count > 1 && old_stability.outcome == PIXELS_SAME;
    bool is_unsteady = check->outcome == PIXELS_SAME || is_within_unsteadiness(checker, check) ||
                       (pictured->animated && !pictured->frozen && !pictured->exact);
    if (is_unsteady)
        *check = whole;
    check->outcome = approved                                                                    ? PIXELS_APPROVED
                     : is_unsteady && !(was_steady && new_stability.outcome == PIXELS_DIFFERENT) ? PIXELS_UNSTABLE
                     : check->note                                                               ? PIXELS_FOREIGN
                                                                                                 : PIXELS_DIFFERENT;
    return true;
}

static bool check_against_baseline(struct checker *checker, const char *name, const char *foreign)
{
    struct result *result = checker->result;
    const struct sample *old_one = series_pictured(result->baseline), *new_one = series_pictured(&result->series);
    bool in_real_time = old_one && !old_one->frozen && old_one->exact != new_one->exact;
    picture_refs old = distinct_pictures(checker->scratch, series_exhibits(result->baseline, in_real_time), name);
    picture_refs new = distinct_pictures(checker->scratch, series_exhibits(&result->series, in_real_time), name);
    if (!old.count || !new.count)
        return true;
    struct pixel_check check = {name, AGAINST_BASELINE};
    checker->forgiven = (struct unsteady){};
    if (!compare(checker, old.items[0], new, &check))
        return false;
    check.note = check.outcome == PIXELS_SAME ? nullptr : foreign;
    if (check.outcome != PIXELS_SAME && !explain_difference(checker, old, new, &check))
        return false;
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

static bool check_against_real_time(struct checker *checker, const struct picture *exact)
{
    struct result *result = checker->result;
    picture_refs timed = distinct_pictures(checker->scratch, result->series.samples, exact->name);
    struct pixel_check check = {exact->name, AGAINST_REAL_TIME};
    if (!compare(checker, exact, timed, &check))
        return false;
    FOR_EACH (other, result->pixel_checks)
        if (other->against != AGAINST_APPROVED && text_equal(other->expected, check.expected))
            return true;
    if (check.outcome == PIXELS_DIFFERENT && (timed.count > 1 || series_timed(&result->series) < 2))
        check.outcome = PIXELS_UNSTABLE;
    if (check.outcome != PIXELS_SAME)
        *PUSH(checker->files->arena, result->pixel_checks) = check;
    return true;
}

bool pixels_check_real_time(struct file_store *files, struct result *result, struct error *error)
{
    const struct sample *pass = series_pictured(&result->series);
    if (!pass || !pass->exact || pass->animated || !series_timed(&result->series))
        return true;
    struct checker checker = {files, result, arena_new(), error};
    bool ok = true;
    for (size_t i = 0; ok && i <= pass->snapshots.count; i++)
        ok =
            check_against_real_time(&checker, i < pass->snapshots.count ? &pass->snapshots.items[i] : pass->screenshot);
    arena_free(checker.scratch);
    return ok;
}
