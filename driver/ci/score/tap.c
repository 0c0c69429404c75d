#include "ci/score/tap.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

constexpr int INDENT = 4;
constexpr int MAX_LEVELS = 64;
constexpr int MAX_NAME_BYTES = 500;

/* The tests at one depth, within one group. */
struct level {
    long planned, seen;
    long numbered_from; /* how many were seen before the present plan's first */
    bool has_plan, has_failure;
    const char *name;          /* of the test or group that is under way at this depth, with those around it */
    enum check_status claimed; /* what that one says of itself */
};

struct tap {
    struct arena *arena;
    test_records *records;
    struct level levels[MAX_LEVELS];
    size_t depth;       /* the deepest level that is open */
    bool just_recorded; /* the latest test line made a record */
    long yaml_indent;   /* -1 outside a YAML block */
    const char *problem;
};

static const char *full_name(const struct tap *tap, size_t depth, const char *name, size_t length)
{
    const char *outer = depth ? tap->levels[depth - 1].name : nullptr;
    return arena_printf(tap->arena, "%.*s%s%.*s", MAX_NAME_BYTES, text_or(outer, ""), outer ? " > " : "", (int)length,
                        name);
}

static void check_plan(struct tap *tap, const struct level *level)
{
    if (!level->has_plan || level->planned != level->seen)
        tap->problem = level->has_plan ? arena_printf(tap->arena, "%ld tests were planned, and %ld reported",
                                                      level->planned, level->seen)
                                       : "there is no plan, such as 1..5, so the run may have been cut short";
}

/* Closes the levels below `depth`, and gives what the one just below it held. */
static struct level close_below(struct tap *tap, size_t depth)
{
    struct level inner = {};
    for (; tap->depth > depth; tap->depth--) {
        inner = tap->levels[tap->depth];
        if (inner.seen || inner.has_plan)
            check_plan(tap, &inner);
        tap->levels[tap->depth] = (struct level){};
    }
    tap->depth = depth;
    return inner;
}

static void conclude_test(struct tap *tap, size_t depth, bool is_group)
{
    struct level inner = close_below(tap, depth), *level = &tap->levels[depth];
    bool failed = level->claimed == STATUS_FAILED;
    is_group |= inner.seen > 0;
    if (is_group && failed && !inner.has_failure)
        tap->problem = arena_printf(tap->arena, GROUP_FAILED, text_or(level->name, ""));
    if (!is_group || level->claimed == STATUS_SKIPPED)
        *PUSH(tap->arena, *tap->records) = (struct test_record){text_or(level->name, ""), level->claimed};
    tap->just_recorded = !is_group;
    level->has_failure |= failed || inner.has_failure;
    level->seen++;
    level->name = nullptr;
}

/* `text` is what follows "ok" or "not ok". */
static void read_test(struct tap *tap, size_t depth, enum check_status status, const char *text)
{
    char *end = nullptr;
    const struct level *level = &tap->levels[depth];
    long number = strtol(text, &end, 10), expected = level->seen - level->numbered_from + 1;
    if (number > 0 && number != expected)
        tap->problem = arena_printf(tap->arena, "test %ld stands where test %ld should", number, expected);
    text = number > 0 ? end + strspn(end, " ") : text + strspn(text, " ");
    text += text_starts_with(text, "- ") ? 2 : 0;
    bool opens = text_ends_with(text, " {") && strstr(text, " # ");
    size_t length = strlen(text);
    for (const char *mark = text; (mark = strchr(mark, '#')); mark++) {
        const char *word = mark + 1 + strspn(mark + 1, " ");
        bool is_directive = strncasecmp(word, "skip", 4) == 0 || strncasecmp(word, "todo", 4) == 0;
        if ((mark > text && !strchr(" \t", mark[-1])) || !(is_directive || text_starts_with(word, "time=")))
            continue;
        status = is_directive ? STATUS_SKIPPED : status;
        length = mark == text ? length : (size_t)(mark - 1 - text);
        break;
    }
    tap->levels[depth].name = full_name(tap, depth, text, length);
    tap->levels[depth].claimed = status;
    if (!opens)
        conclude_test(tap, depth, false);
}

static void read_plan(struct tap *tap, size_t depth, const char *count)
{
    close_below(tap, depth);
    long planned = strtol(count, nullptr, 10);
    if (tap->levels[depth].has_plan)
        tap->levels[depth].numbered_from = tap->levels[depth].seen;
    tap->levels[depth].has_plan = true;
    tap->levels[depth].planned += planned < 0 || planned > INT32_MAX ? INT32_MAX : planned;
}

static void read_yaml(struct tap *tap, long indent, const char *line)
{
    if (indent != tap->yaml_indent)
        return;
    if (text_equal(line, "..."))
        tap->yaml_indent = -1;
    /* node:test reports a describe() whose tests never ran as if it were a test. */
    if (!text_equal(line, "type: 'suite'") || !tap->just_recorded)
        return;
    const struct test_record *record = &tap->records->items[tap->records->count - 1];
    if (record->status == STATUS_FAILED)
        tap->problem = arena_printf(tap->arena, GROUP_FAILED, record->name);
    tap->records->count -= record->status == STATUS_PASSED;
    tap->just_recorded = false;
}

static bool is_test_line(const char *line, const char *word)
{
    return text_starts_with(line, word) && strchr(" ", line[strlen(word)]);
}

static void read_line(struct tap *tap, const char *line)
{
    size_t indent = strspn(line, " "), depth = indent / INDENT;
    line += indent;
    bool is_test = is_test_line(line, "ok") || is_test_line(line, "not ok");
    if (*line && (long)indent < tap->yaml_indent)
        tap->yaml_indent = -1;
    if (tap->yaml_indent >= 0)
        read_yaml(tap, (long)indent, line);
    else if (text_equal(line, "---") && indent)
        tap->yaml_indent = (long)indent;
    else if (text_starts_with(line, "Bail out!"))
        tap->problem = "the run bailed out";
    else if (indent % INDENT)
        tap->problem = is_test ? "a subtest must be indented by four spaces" : nullptr;
    else if (depth >= MAX_LEVELS)
        tap->problem = "the tests are nested deeper than the limit of 64 levels";
    else if (text_starts_with(line, "# Subtest: "))
        tap->levels[depth].name = full_name(tap, depth, line + strlen("# Subtest: "), strlen(line));
    else if (is_test)
        read_test(tap, depth, *line == 'o' ? STATUS_PASSED : STATUS_FAILED, strstr(line, "ok") + 2);
    else if (text_starts_with(line, "1.."))
        read_plan(tap, depth, line + 3);
    else if (text_equal(line, "}") && tap->levels[depth].name)
        conclude_test(tap, depth, true);
}

bool tap_read(struct arena *arena, const char *name, char *text, test_records *records, struct error *error)
{
    struct tap tap = {arena, records, .yaml_indent = -1};
    size_t number = 0;
    text = text_after_mark(text);
    for (const char *line; !tap.problem && (line = text_next_line(&text)); number++)
        read_line(&tap, line);
    if (!tap.problem && tap.depth)
        tap.problem = "it ends inside a group";
    if (!tap.problem)
        check_plan(&tap, tap.levels);
    return !tap.problem || fail(error, ERROR_SUBJECT, "%s:%zu: this TAP is incomplete: %s", name, number, tap.problem);
}
