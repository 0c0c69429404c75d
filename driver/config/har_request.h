/* A request as a recording holds it, and when two of them are the same. */
#pragma once

#include "model/scenario.h"

/* Without credentials, ignored parameters, the order of parameters and the formatting of a JSON body. */
struct har_request {
    const char *key;     /* all of the rest, as one text */
    const char *address; /* the method, and the URL up to its query */
    string_list parameters;
    const char *body;
};

/* `url` has HAR_HOME for the page's origin. */
struct har_request har_request_of(struct arena *arena, const struct corpus *corpus, const struct replay *replay,
                                  const char *method, const char *url, const char *body);
/* Whether the two differ only in what was taken out of them as a credential. */
bool har_request_fits(const struct har_request *recorded, const struct har_request *asked);
/* A request's body without its credentials, in the form in which it is matched. */
const char *har_clean_body(struct arena *arena, const secret_list *secrets, const char *body);
