/* The parts of a URL that decide where a request goes. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

struct url {
    const char *scheme;   /* lower case */
    const char *host;     /* lower case; an IPv6 address keeps its brackets */
    int port;             /* the scheme's own if none is given */
    const char *origin;   /* as a browser writes it */
    const char *path;     /* with the query and fragment; begins with a slash */
    const char *userinfo; /* still percent-encoded; null if there is none */
};

/* Whether the text begins with http:// or https://. */
bool url_is_web(const char *text);
/* False for a URL without a host, such as data: and blob:. */
bool url_parse(struct arena *arena, const char *text, struct url *url);
bool url_host_is_loopback(const char *host);
bool url_is_host_pattern(const char *host);
#define HOST_PATTERN_RULE                                                                                              \
    "a host name in lower case, such as tiles.example.com or *.example.com: leave out the scheme, port and path"
/* Percent-encodes a file name or path, so that it can stand as the path of a URL. */
char *url_encode_path(struct arena *arena, const char *path);
/* A URL, or a piece of one, with the percent signs that a browser adds to what a page wrote. */
char *url_as_requested(struct arena *arena, const char *text);
/* Decodes the first `length` bytes. A plus sign stays. null if the result would hold a NUL. */
char *url_decode(struct arena *arena, const char *text, size_t length);
/* Each NAME=VALUE of the query, still percent-encoded. */
string_list url_parameters(struct arena *arena, const char *url);
/* Sets a query parameter, which it encodes, and drops the fragment. */
char *url_with_parameter(struct arena *arena, const char *url, const char *name, const char *value);
/* Without userinfo or fragment, and without the value of any parameter but the few that shape a query. */
char *url_without_secrets(struct arena *arena, const char *text);
