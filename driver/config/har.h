/* HTTP archives: reading them, and finding the responses to a request. */
#pragma once

#include "base/table.h"
#include "config/har_request.h"

/* Stands for the page's own origin, whose port changes from run to run. */
#define HAR_HOME "http://page.invalid"
/* On an entry that only one of the scenarios which share the file got. */
#define HAR_SCENARIO_KEY "_scenario"

struct har_response {
    int status;
    pair_list headers;  /* without those that describe the transfer, and without cookies */
    const char *base64; /* the body */
    struct har_request request;
    const char *scenario; /* null if it is for any */
};
/* In recorded order, which is also that of their addresses. */
typedef LIST(const struct har_response *) har_response_list;

struct har {
    const char *name;
    string_list origins;    /* other than the page's */
    string_list home_paths; /* on the page's own origin */
    LIST(struct har_response) responses;
    struct table by_key; /* har_response_list by the request's key */
};

[[nodiscard]] const struct har *har_open(struct arena *arena, const struct corpus *corpus, const struct replay *replay,
                                         struct error *error);
/* The responses to this very request; or else to those that differ from it only in their credentials. */
har_response_list har_find(struct arena *arena, const struct har *har, const char *scenario,
                           const struct har_request *request);
/* Whether a response header is worth keeping: it is no cookie, and does not describe the transfer. */
bool har_keeps_header(const char *name);
const char *har_header(const pair_list *headers, const char *name);
