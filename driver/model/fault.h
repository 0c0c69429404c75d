/* What went wrong in a sample: the facts that measure/ reports, and the form in which they are stored. */
#pragma once

#include "base/shape.h"

enum fault_code : int {
#define FAULT(code, ...) FAULT_##code,
#include "model/fault_list.h"
};
extern const char *const fault_code_names[];

/* Where a report lists a fault. */
enum fault_kind : int {
    KIND_NETWORK, /* a failed or blocked request */
    KIND_PAGE,    /* an exception, a GL error, a lost context, a crash */
    KIND_CONSOLE,
    KIND_JOURNEY, /* a failed step, a time-out, a blank canvas, a failed command */
    KIND_ALLOWED, /* any of the above that the scenario allows */
    FAULT_KIND_COUNT,
};
extern const char *const fault_kind_names[];

struct step_position {
    int number; /* counted from 1 */
    const char *kind;
};

/* Any string may be null. */
struct fault_facts {
    enum fault_code code;
    const char *subject, *detail;
    double amount;
    const char *source; /* the script and line, or the URL */
    bool is_intended;   /* the scenario brought it about */
    bool ends_journey;
    string_list stack; /* frames such as "name (url:line:column)", the innermost first */
    /* Where the journey was then: */
    bool in_setup;
    LIST(struct step_position) steps; /* the innermost first */
    const char *input_target;         /* the element that got the step's input */
};

enum fault_kind fault_kind_of(enum fault_code code);
const char *fault_words(struct arena *arena, const struct fault_facts *facts);

/* A stored fault, with how often it happened. */
struct fault {
    const char *message, *source;
    int count;
    enum fault_code code;
    string_list stack; /* as in the facts; once the sample is taken, through the source maps */
};
typedef LIST(struct fault) fault_list;

/* The message with its source and count. */
const char *fault_describe(struct arena *arena, const struct fault *fault);

extern const struct shape fault_shape;
