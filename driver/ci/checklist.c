#include "ci/checklist.h"

#include "base/clock.h"
#include "model/report.h"

struct checklist checklist_new(struct arena *arena, const char *format)
{
    return (struct checklist){format, GATE_SCHEMA_VERSION, REPORT_GENERATOR, clock_timestamp(arena)};
}

void checklist_add(struct arena *arena, struct checklist *checklist, const char *name, enum check_status status,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *PUSH(arena, checklist->checks) = (struct check){name, status, arena_vprintf(arena, format, arguments)};
    va_end(arguments);
    if (status > checklist->status)
        checklist->status = status;
}

static const struct field check_fields[] = {
    {FIELD("name", STRING, check, name), .required = true},
    {FIELD("status", ENUM, check, status), .choices = check_status_names, .required = true},
    {FIELD("detail", STRING, check, detail), .required = true},
};
const struct shape check_shape = {SHAPE("check", check, check_fields)};

static const struct field checklist_fields[] = {
    {FIELD("format", STRING, checklist, format), "The name of this format.", .required = true},
    VERSION_FIELD(checklist),
    {FIELD("generator", STRING, checklist, generator)},
    {FIELD("generatedAt", STRING, checklist, generated_at)},
    {FIELD("checks", OBJECT, checklist, checks), "What the status follows from.", FIELD_LIST, &check_shape},
};
const struct shape checklist_shape = {SHAPE("ledger", checklist, checklist_fields)};
