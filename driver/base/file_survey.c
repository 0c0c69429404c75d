#include "base/file_survey.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

constexpr int MAX_ENTRIES = 5000;
constexpr int MAX_DEPTH = 16;
/* A larger file counts as changed whenever it was written. */
constexpr int LARGEST_HASHED = 32 * MEGABYTE;

struct known_file {
    char version[96], contents[96];
};

struct walk {
    struct file_survey *survey;
    struct arena *arena;
    struct buffer text;
    double changed_at;
    int room;
};

static void add_file(struct walk *walk, const char *path, const struct stat *status)
{
    struct file_survey *survey = walk->survey;
    struct known_file *known = table_get(&survey->files, path);
    if (!known)
        table_set(survey->arena, &survey->files, arena_strdup(survey->arena, path),
                  known = NEW(survey->arena, struct known_file));
    double changed_at = (double)status->st_ctim.tv_sec + (double)status->st_ctim.tv_nsec / 1e9;
    const char *version =
        arena_printf(walk->arena, "%ju %jd %a", (uintmax_t)status->st_ino, (intmax_t)status->st_size, changed_at);
    if (!text_equal(known->version, version)) {
        const char *digest =
            status->st_size <= LARGEST_HASHED ? digest_file(walk->arena, path, 0, status->st_size) : nullptr;
        snprintf(known->version, sizeof known->version, "%s", version);
        snprintf(known->contents, sizeof known->contents, "%s", text_or(digest, version));
    }
    buffer_printf(&walk->text, "%s %s\n", known->contents, path);
    walk->changed_at = fmax(walk->changed_at, changed_at);
}

static void add_path(struct walk *walk, const char *path, int depth)
{
    struct stat status;
    if (walk->room-- <= 0 || stat(path, &status) != 0)
        return;
    if (S_ISREG(status.st_mode))
        add_file(walk, path, &status);
    if (!S_ISDIR(status.st_mode) || depth == MAX_DEPTH ||
        text_equal(path_real(walk->arena, path), walk->survey->ignored))
        return;
    string_list names = folder_list(walk->arena, path);
    FOR_EACH (name, names)
        if (**name != '.' && !text_equal(*name, "node_modules"))
            add_path(walk, path_join(walk->arena, path, *name), depth + 1);
}

struct files_state file_survey_take(struct file_survey *survey, struct arena *arena, const string_list *paths)
{
    struct walk walk = {survey, arena};
    FOR_EACH (path, *paths) {
        walk.room = MAX_ENTRIES;
        add_path(&walk, *path, 0);
    }
    return (struct files_state){digest_text(arena, buffer_finish(&walk.text, arena)), walk.changed_at};
}
