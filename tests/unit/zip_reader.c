#include "unit.h"

#include <string.h>
#include <zip.h>

#include "base/file.h"
#include "base/path.h"
#include "base/zip_reader.h"

static const struct zip_limits roomy = {.entries = 10, .bytes = MEGABYTE};

/* Each file holds "some text", uncompressed. Then each `old` in the archive's bytes becomes `new`, of the same length.
 */
static const char *write_zip(struct arena *arena, const char *const *names, const char *old, const char *new)
{
    struct error error;
    const char *path = path_join(arena, folder_scratch(arena, &error), "a.zip");
    zip_t *archive = zip_open(path, ZIP_CREATE, nullptr);
    for (zip_uint64_t i = 0; names[i]; i++) {
        assert_int_equal(zip_file_add(archive, names[i], zip_source_buffer(archive, "some text", 9, 0), 0), i);
        zip_set_file_compression(archive, i, ZIP_CM_STORE, 0);
    }
    assert_int_equal(zip_close(archive), 0);
    struct bytes file;
    assert_true(file_read(arena, path, MEGABYTE, &file, &error));
    for (char *at; old && (at = memmem(file.data, file.length, old, strlen(old)));)
        memmove(at, new, strlen(old));
    assert_true(file_write(path, file.data, file.length, &error));
    return path;
}

static void assert_refused(struct arena *arena, const char *path, struct zip_limits limits, const char *cause)
{
    struct error error;
    assert_null(zip_reader_open(arena, path, limits, &error));
    assert_non_null(strstr(error.message, path));
    assert_non_null(strstr(error.message, cause));
}

TEST(a_zip_gives_its_files_and_checks_their_sums)
{
    struct error error;
    struct bytes contents;
    const char *const names[] = {"a.txt", "sub/", "sub/b..txt", nullptr},
                      *path = write_zip(arena, names, nullptr, nullptr);
    assert_true(file_is_zip(path));
    const struct zip_reader *reader = zip_reader_open(arena, path, roomy, &error);
    assert_int_equal(zip_reader_names(reader).count, 2);
    assert_true(zip_reader_read(arena, reader, "sub/b..txt", &contents, &error));
    assert_string_equal((char *)contents.data, "some text");
    assert_false(zip_reader_read(arena, reader, "c.txt", &contents, &error));
    assert_non_null(strstr(error.message, "no such file"));

    reader = zip_reader_open(arena, write_zip(arena, names, "some", "same"), roomy, &error);
    assert_false(zip_reader_read(arena, reader, "a.txt", &contents, &error));
    assert_non_null(strstr(error.message, "CRC"));
}

TEST(a_zip_is_refused_past_its_limits_or_with_a_bad_name)
{
    const char *const two[] = {"one.txt", "two.txt", nullptr}, *path = write_zip(arena, two, nullptr, nullptr);
    assert_refused(arena, path, (struct zip_limits){1, MEGABYTE}, "limit of 1 entries");
    assert_refused(arena, path, (struct zip_limits){2, 17}, "larger than the limit");
    assert_refused(arena, write_zip(arena, two, "two.txt", "one.txt"), roomy, "twice");
    assert_refused(arena, write_zip(arena, two, "PK\5\6", "none"), roomy, "Not a zip");
    static const char *const escapes[] = {"../a", "a/../../b", "/a", "a\\..\\b"};
    for (size_t i = 0; i < COUNT_OF(escapes); i++)
        assert_refused(arena, write_zip(arena, (const char *[]){escapes[i], nullptr}, nullptr, nullptr), roomy,
                       "leads out");
}
