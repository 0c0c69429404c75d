/* The usual proxy variables, in the browser's terms. */
#pragma once

#include "base/error.h"
#include "base/list.h"

struct proxy {
    const char *servers; /* such as "http=http://proxy:3128;https=http://proxy:3128"; null if none is used */
    const char *bypass;  /* the rules for what does not go through them */
    string_list hosts;   /* of the proxies, which the browser must be able to resolve */
};

/* `allowed` are the hosts that pages may reach besides loopback. Without any, the variables are not read. */
[[nodiscard]] bool proxy_from_environment(struct arena *arena, const string_list *allowed, struct proxy *proxy,
                                          struct error *error);
