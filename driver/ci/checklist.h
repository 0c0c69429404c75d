/* What the evidence and release gates share: a list of checks, and the standing that follows from them. */
#pragma once

#include "model/envelope.h"

constexpr int GATE_SCHEMA_VERSION = 1;

struct check {
    const char *name;
    enum standing standing;
    const char *detail;
};

struct ledger {
    const char *format; /* the name of the report's format */
    int schema_version;
    const char *generator, *generated_at;
    enum standing standing;
    LIST(struct check) checks;
};

struct ledger ledger_new(struct arena *arena, const char *format);
[[gnu::format(printf, 5, 6)]] void ledger_add(struct arena *arena, struct ledger *ledger, const char *name,
                                              enum standing standing, const char *format, ...);
/* ledger_add for a check that passes or fails. */
#define ledger_check(arena, ledger, name, holds, ...)                                                                  \
    (ledger_add(arena, ledger, name, (holds) ? STANDING_PASSED : STANDING_FAILED, __VA_ARGS__))

/* The fields of a report that begins with a ledger. `names` spell its status. */
extern const struct shape ledger_shape, check_shape;
#define LEDGER_FIELDS(owner, names)                                                                                    \
    {FIELD("status", ENUM, owner, ledger.standing), .choices = (names), .required = true},                             \
    {                                                                                                                  \
        FIELD(nullptr, OBJECT, owner, ledger), .shape = &ledger_shape                                                  \
    }
/* The first field of a gate's input file. */
#define VERSION_FIELD(owner)                                                                                           \
    {FIELD("schemaVersion", INT, owner, schema_version), .required = true, .min = 1, .max = GATE_SCHEMA_VERSION}
