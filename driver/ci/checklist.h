/* What the evidence and release gates share: a list of checks, and the status that follows from them. */
#pragma once

#include "model/sample_evidence.h"

constexpr int GATE_SCHEMA_VERSION = 1;

struct check {
    const char *name;
    enum check_status status;
    const char *detail;
};

struct checklist {
    const char *format; /* the name of the report's format */
    int schema_version;
    const char *generator, *generated_at;
    enum check_status status;
    LIST(struct check) checks;
};

struct checklist checklist_new(struct arena *arena, const char *format);
[[gnu::format(printf, 5, 6)]] void checklist_add(struct arena *arena, struct checklist *checklist, const char *name,
                                                 enum check_status status, const char *format, ...);
/* checklist_add for a check that passes or fails. */
#define checklist_check(arena, checklist, name, holds, ...)                                                            \
    (checklist_add(arena, checklist, name, (holds) ? STATUS_PASSED : STATUS_FAILED, __VA_ARGS__))

/* The fields of a report that begins with a checklist. `names` spell its status. */
extern const struct shape checklist_shape, check_shape;
#define CHECKLIST_FIELDS(owner, names)                                                                                 \
    {FIELD("status", ENUM, owner, checklist.status), .choices = (names), .required = true},                            \
    {                                                                                                                  \
        FIELD(nullptr, OBJECT, owner, checklist), .shape = &checklist_shape                                            \
    }
/* The first field of a gate's input file. */
#define VERSION_FIELD(owner)                                                                                           \
    {FIELD("schemaVersion", INT, owner, schema_version), .required = true, .min = 1, .max = GATE_SCHEMA_VERSION}
