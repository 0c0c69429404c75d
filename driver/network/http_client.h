/* The one HTTP client: GET requests with TLS verified and everything bounded. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

constexpr int HTTP_TIMEOUT_MS = 30000;
constexpr int HTTP_MAX_REDIRECTS = 5;
constexpr int HTTP_BODY_LIMIT = 16 * MEGABYTE;

/* Goes only to its origin: as a header, or as a query parameter. */
struct http_credential {
    const char *origin, *header, *parameter;
    const char *prefix, *value;
};

struct http_request {
    const char *url;
    const char *accept;                       /* or null for anything */
    const struct http_credential *credential; /* may be null */
    const char *ca_file;                      /* trusted instead of the system's authorities, if not null */
    int timeout_ms;                           /* for the request with all its redirects */
    bool skip_body;
    bool is_direct; /* uses no proxy and follows no redirect */
};

struct http_response {
    string_list urls; /* the one asked for, and each that a redirect led to; the credential is not added to them */
    int status;
    const char *content_type, *date, *etag, *last_modified, *retry_after; /* null if absent */
    struct bytes body;                                                    /* a NUL follows it */
    double latency_ms;
};

/* Any status is a success. A server that cannot be reached or breaks a bound is an ERROR_SUBJECT, and `urls` is set. */
[[nodiscard]] bool http_get(struct arena *arena, const struct http_request *request, struct http_response *response,
                            struct error *error);
/* The URL that a link on the page at `base` means, or null. Call it only after http_get. */
const char *http_resolve(struct arena *arena, const char *base, const char *link);
