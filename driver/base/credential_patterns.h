/* Finds credentials that nobody has declared: by the name that they go by, or by their shape. */
#pragma once

#include <stddef.h>

/* What the text is for, which decides the doubtful cases. Whatever a file loses, a message loses too. */
enum redaction : int {
    REDACT_MESSAGE,  /* people read it: in doubt a value is hidden, and so are cursors */
    REDACT_FILE,     /* a hit fails the run: in doubt a value stays */
    REDACT_REQUEST,  /* recorded, and matched later: any password goes */
    REDACT_RESPONSE, /* recorded, and a page will work on it: in doubt a value stays */
};

enum name_kind : int {
    NAME_PLAIN,
    NAME_CURSOR,    /* a place in a list of results */
    NAME_IN_URL,    /* may be a credential as a parameter, and is an ordinary word elsewhere: key, sid */
    NAME_AMBIGUOUS, /* token, session, signature */
    NAME_SURE,      /* accessToken, apiKey */
    NAME_PASSWORD,
    NAME_HEADER, /* the rest of the line is the value */
};

struct credential {
    const char *start;
    size_t length;  /* 0 if there is none */
    bool is_chosen; /* by a person, so that even a short hash would help to guess it */
};

enum name_kind credential_name_kind(const char *name);
/* Whether a parameter, a cookie or a header of this name holds a credential. */
bool credential_is_parameter(enum redaction use, const char *name, const char *value);
/* The whole value of a JSON member, if that is a credential. */
struct credential credential_in_member(enum redaction use, const char *name, const char *value);
/* The credential that is announced at `at` within `text`. It may start later. */
struct credential credential_at(enum redaction use, const char *text, const char *at);
