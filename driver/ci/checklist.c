#include "ci/checklist.h"

#include "base/clock.h"
#include "model/report.h"

struct ledger ledger_new(struct arena *arena, const char *format)
{
    return (struct ledger){format, GATE_SCHEMA_VERSION, REPORT_GENERATOR, clock_timestamp(arena)};
}

void ledger_add(struct arena *arena, struct ledger *ledger, const char *name, enum standing standing,
                const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *PUSH(arena, ledger->checks) = (struct check){name, standing, arena_vprintf(arena, format, arguments)};
    va_end(arguments);
    if (standing > ledger->standing)
        ledger->standing = standing;
}

static const struct field check_fields[] = {
    {FIELD("name", STRING, check, name), .required = true},
    {FIELD("status", ENUM, check, standing), .choices = standing_names, .required = true},
    {FIELD("detail", STRING, check, detail), .required = true},
};
const struct shape check_shape = {SHAPE("check", check, check_fields)};

static const struct field ledger_fields[] = {
    {FIELD("format", STRING, ledger, format), "The name of this format.", .required = true},
    VERSION_FIELD(ledger),
    {FIELD("generator", STRING, ledger, generator)},
    {FIELD("generatedAt", STRING, ledger, generated_at)},
    {FIELD("checks", OBJECT, ledger, checks), "What the status follows from.", FIELD_LIST, &check_shape},
};
const struct shape ledger_shape = {SHAPE("ledger", ledger, ledger_fields)};
