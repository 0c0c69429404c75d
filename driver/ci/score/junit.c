#include "ci/score/junit.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

constexpr int MAX_DEPTH = 64;
constexpr int MAX_NAME_BYTES = 500;
constexpr size_t MAX_UNLISTED = 100000; /* records, past which a bare count adds no more */

struct element {
    const char *name; /* with those of the suites around it */
    bool is_case, is_suite;
    bool failed, skipped; /* it says so itself */
    bool has_failed_case;
    long declared, seen; /* tests, and suites, within it */
};

struct junit {
    struct arena *arena;
    test_records *records;
    XML_Parser parser;
    struct element open[MAX_DEPTH + 1]; /* the first stands for the document */
    size_t depth;
    long cases;
    long unlisted_skips; /* of those that the document declares */
    const char *problem;
};

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (text_equal(*attributes, name))
            return attributes[1];
    return "";
}

static void refuse(struct junit *junit, const char *problem)
{
    junit->problem = problem;
    XML_StopParser(junit->parser, false);
}

static const char *within(struct arena *arena, const char *group, const char *name)
{
    return arena_printf(arena, "%.*s%s%s", MAX_NAME_BYTES, group, *group ? " > " : "", name);
}

/* A runner that writes one flat suite gives a test's group as its classname. Others only repeat a name there. */
static const char *group_of_case(const struct junit *junit, const struct element *suite, const char **attributes)
{
    const char *class = attribute(attributes, "classname");
    if (!*class || !*suite->name || text_equal(class, suite->name))
        return suite->name;
    if (suite == &junit->open[1])
        return class; /* that suite is the whole run, as from mocha's xunit */
    bool adds_nothing = suite != &junit->open[2] || text_ends_with(attribute(attributes, "name"), class);
    return adds_nothing ? suite->name : within(junit->arena, suite->name, class);
}

static void on_start(void *context, const char *tag, const char **attributes)
{
    static const char *const passes[] = {"", "run", "passed", "pass", "success", "ok", nullptr};
    struct junit *junit = context;
    if (junit->depth == MAX_DEPTH || (!junit->depth && !text_starts_with(tag, "testsuite"))) {
        refuse(junit, junit->depth ? "it is nested deeper than the limit of 64 levels"
                                   : "expected <testsuites> or <testsuite>");
        return;
    }
    struct element *outer = &junit->open[junit->depth], *element = &junit->open[++junit->depth];
    *element = (struct element){outer->name, text_equal(tag, "testcase"), text_starts_with(tag, "testsuite")};
    outer->failed |= text_equal(tag, "failure") || text_equal(tag, "error");
    outer->skipped |= text_equal(tag, "skipped");
    if (element->is_case || text_equal(tag, "testsuite"))
        element->name = within(junit->arena, element->is_case ? group_of_case(junit, outer, attributes) : outer->name,
                               attribute(attributes, "name"));
    if (junit->depth == 1)
        junit->unlisted_skips =
            text_equal(tag, "testsuites") ? strtol(attribute(attributes, "skipped"), nullptr, 10) : 0;
    element->skipped = text_index(passes, attribute(attributes, "status")) < 0;
    if (element->is_suite) {
        element->declared = strtol(attribute(attributes, "tests"), nullptr, 10);
        element->failed = strtol(attribute(attributes, "failures"), nullptr, 10) ||
                          strtol(attribute(attributes, "errors"), nullptr, 10);
    }
}

/* mocha-junit-reporter counts skipped tests, and does not list them. */
static void add_unlisted_skips(struct junit *junit, struct element *suite)
{
    for (; suite->seen < suite->declared && junit->unlisted_skips > 0 && junit->records->count < MAX_UNLISTED;
         suite->seen++, junit->unlisted_skips--)
        *PUSH(junit->arena, *junit->records) =
            (struct test_record){within(junit->arena, suite->name, "(a skipped test)"), STATUS_SKIPPED};
}

static void on_end(void *context, const char *tag)
{
    struct junit *junit = context;
    if (junit->problem)
        return;
    struct element *element = &junit->open[junit->depth], *outer = &junit->open[--junit->depth];
    if (element->is_case)
        *PUSH(junit->arena, *junit->records) = (struct test_record){element->name, element->failed    ? STATUS_FAILED
                                                                                   : element->skipped ? STATUS_SKIPPED
                                                                                                      : STATUS_PASSED};
    if (element->is_case && element->skipped && junit->unlisted_skips > 0)
        junit->unlisted_skips--;
    if (text_equal(tag, "testsuite"))
        add_unlisted_skips(junit, element);
    junit->cases += element->is_case;
    outer->has_failed_case |= element->has_failed_case || (element->is_case && element->failed);
    outer->seen += element->seen + (element->is_case || element->is_suite);
    if (element->is_suite && element->failed && !element->has_failed_case)
        refuse(junit, arena_printf(junit->arena, GROUP_FAILED, element->name));
    else if (element->declared > element->seen)
        refuse(junit, arena_printf(junit->arena, "the suite \"%s\" declares %ld tests, and has %ld", element->name,
                                   element->declared, element->seen));
}

/* node:test writes a describe() whose tests never ran as a testcase, and gives the true count only in a comment. */
static void on_comment(void *context, const char *text)
{
    struct junit *junit = context;
    if (junit->depth == 1 && text_starts_with(text, " tests ") &&
        strtol(text + strlen(" tests "), nullptr, 10) < junit->cases)
        refuse(junit,
               "some of its testcases are groups that were empty, skipped or broken; node:test's TAP says which");
}

static void on_doctype(void *context, const char *name, const char *system, const char *public, int has_subset)
{
    refuse(context, "a DOCTYPE is not accepted");
}

bool junit_read(struct arena *arena, const char *name, struct bytes xml, test_records *records, struct error *error)
{
    constexpr int CHUNK_BYTES = 1 << 16;
    struct junit junit = {arena, records, or_out_of_memory(XML_ParserCreate(nullptr)), {{""}}};
    size_t start = 0, line = 1;
    for (bool more = true; more && !junit.problem;) {
        XML_ParserReset(junit.parser, nullptr);
        XML_SetUserData(junit.parser, &junit);
        XML_SetElementHandler(junit.parser, on_start, on_end);
        XML_SetCommentHandler(junit.parser, on_comment);
        XML_SetStartDoctypeDeclHandler(junit.parser, on_doctype);
        /* In pieces, since the parser copies what it is given, and may stop at the end of a first document. */
        size_t at = start, length = 0;
        do
            length = xml.length - at < CHUNK_BYTES ? xml.length - at : CHUNK_BYTES;
        while (XML_Parse(junit.parser, (char *)xml.data + at, (int)length, !length) == XML_STATUS_OK &&
               (at += length, length));
        enum XML_Error code = XML_GetErrorCode(junit.parser);
        line += XML_GetCurrentLineNumber(junit.parser) - 1;
        if ((more = code == XML_ERROR_JUNK_AFTER_DOC_ELEMENT))
            start += (size_t)XML_GetCurrentByteIndex(junit.parser);
        else if (code && !junit.problem)
            junit.problem = XML_ErrorString(code);
    }
    XML_ParserFree(junit.parser);
    return !junit.problem ||
           fail(error, ERROR_SUBJECT, "%s:%zu: this is not whole JUnit XML: %s", name, line, junit.problem);
}
