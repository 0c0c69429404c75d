#include "ci/score/lcov.h"

#include <stdlib.h>

#include "base/text.h"

/* `record` is "LINE,HITS" with, perhaps, a checksum. */
static bool count_line(struct arena *arena, const char *file, const char *record, struct coverage *coverage)
{
    char *end = nullptr;
    long line = strtol(record, &end, 10);
    if (!file || end == record || *end != ',')
        return false;
    double hits = strtod(record = end + 1, &end);
    if (end == record || (*end && *end != ','))
        return false;
    const char *key = arena_printf(arena, "%s:%ld", file, line);
    bool *covered = table_get(&coverage->states, key);
    if (!covered) {
        table_set(arena, &coverage->states, key, covered = NEW(arena, bool));
        coverage->lines++;
    }
    coverage->covered += hits > 0 && !*covered;
    *covered |= hits > 0;
    return true;
}

/* A short stand-in for the file's name, so that a long name is not stored for each line. */
static const char *number_of(struct arena *arena, const char *record, struct coverage *coverage)
{
    if (!table_get(&coverage->states, record))
        table_set(arena, &coverage->states, arena_strdup(arena, record),
                  arena_printf(arena, "%zu", coverage->states.count));
    return table_get(&coverage->states, record);
}

bool lcov_read(struct arena *arena, const char *name, char *text, struct coverage *coverage, struct error *error)
{
    const char *file = nullptr, *problem = nullptr;
    size_t number = 0, total = 0;
    long lacking = 0; /* the lines that this record declares, less those that it has */
    text = text_after_mark(text);
    for (const char *line; !problem && (line = text_next_line(&text)); number++) {
        if (text_starts_with(line, "SF:")) {
            problem = file ? "end_of_record is missing" : nullptr;
            file = number_of(arena, line, coverage);
            lacking = 0;
        } else if (text_starts_with(line, "LF:")) {
            lacking += (int)strtol(line + 3, nullptr, 10);
        } else if (text_starts_with(line, "DA:")) {
            problem = count_line(arena, file, line + 3, coverage) ? nullptr : "expected DA:LINE,HITS after an SF: line";
            lacking--;
            total++;
        } else if (text_equal(line, "end_of_record")) {
            problem = lacking > 0 ? "this record has fewer DA lines than its LF says" : nullptr;
            file = nullptr;
        }
    }
    problem = text_or(problem, file ? "end_of_record is missing" : total ? nullptr : "it covers no line");
    return !problem || fail(error, ERROR_SUBJECT, "%s:%zu: this is not whole lcov: %s", name, number, problem);
}
