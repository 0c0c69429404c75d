/* Errors travel upward as whole sentences. Only cli/ prints them and turns their kind into an exit code. */
#pragma once

enum error_kind : int {
    ERROR_NONE,
    ERROR_SUBJECT,     /* the page, command or build under test is at fault */
    ERROR_DEADLINE,    /* a wait ran out; the caller says what was outstanding */
    ERROR_INPUT,       /* bad usage or a bad input file */
    ERROR_MACHINE,     /* no browser, a dead browser, no WebGL, a full disk */
    ERROR_INTERRUPTED, /* a signal asked us to stop */
};

struct error {
    enum error_kind kind;
    char message[8192];
};

/* The arguments may include the error's present message, to add context to it. */
[[gnu::format(printf, 3, 4)]] void error_set(struct error *error, enum error_kind kind, const char *format, ...);

/* Sets the error and is false: `return fail(...)`. */
#define fail(...) (error_set(__VA_ARGS__), false)

/* Whether the fault lies with what is being measured, so that the run goes on. */
bool error_is_subjects(const struct error *error);
