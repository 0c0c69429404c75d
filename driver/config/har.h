/* HTTP archives: reading them, and finding the response to a request. */
#pragma once

#include "base/buffer.h"
#include "base/table.h"
#include "model/scenario.h"

constexpr int HAR_FILE_LIMIT = 512 * MEGABYTE;
/* Stands for the page's own origin, whose port changes from run to run. */
#define HAR_HOME "http://page.invalid"

struct har_response {
    int status;
    pair_list headers;  /* without those that describe the transfer, and without cookies */
    const char *base64; /* the body */
};
typedef LIST(struct har_response) har_response_list;

struct har {
    const char *name;
    string_list origins;    /* other than the page's */
    string_list home_paths; /* on the page's own origin */
    struct table responses; /* har_response_list by har_key */
};

[[nodiscard]] const struct har *har_open(struct arena *arena, const struct corpus *corpus, const struct replay *replay,
                                         struct error *error);
/* Equal for requests that differ only in credentials, ignored parameters, the order of parameters, or the formatting
 * of a JSON body. `url` has HAR_HOME for the page's origin. */
const char *har_key(struct arena *arena, const struct corpus *corpus, const struct replay *replay, const char *method,
                    const char *url, const char *body);
/* A request's body without its credentials, among them those of its URL, and in the form in which it is matched. */
const char *har_clean_body(struct arena *arena, const secret_list *secrets, const char *url, const char *body);
/* Registers the value if its name is a credential's, and it is too long to be an ordinary word. */
void har_learn(struct arena *arena, secret_list *secrets, const char *name, const char *value);
void har_learn_from_url(struct arena *arena, secret_list *secrets, const char *url);
/* Whether a response header is worth keeping: it is no credential, and still true of the decoded body. */
bool har_keeps_header(const char *name);
const char *har_header(const pair_list *headers, const char *name);
