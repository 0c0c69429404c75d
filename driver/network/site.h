/* One build under test, and the server that its pages come from: ours, the user's own, or none for a URL. */
#pragma once

#include "base/table.h"
#include "model/scenario.h"
#include "model/series.h"
#include "network/server.h"

struct site {
    const struct corpus *corpus;
    const char *root;       /* the folder that is served, and in which commands run */
    const char *base_url;   /* ends in a slash; null if no scenario needs one */
    const char *home_url;   /* the same as it was given: what the page "./" stands for */
    const char *origin;     /* of base_url */
    const char *twin_build; /* the `build` that opens the same again, without a second start of the user's server */
    struct server *server;
    bool is_ours;             /* the pages come from that server */
    const struct site *local; /* when recording from a deployment: the build that will be replayed against */
    struct table scripts;     /* those that measure/script_files.c has read, by URL */
    /* private */
    struct arena *arena;
    struct server_options serving;
    string_list borrowed_prefixes; /* served from the same folder as the sibling's, which may not be this build's */
    struct table hashes;
};

/* `build`, if not null, is a folder that replaces the corpus's root or a URL that replaces its server. Servers stop
 * with the arena. A `sibling` in the same arena shares our server, so that two builds have the same origin. */
[[nodiscard]] struct site *site_open(struct arena *arena, const struct corpus *corpus, const char *build,
                                     const struct site *sibling, struct error *error);
/* Call before each sample: its feeds start from their first connection. */
void site_activate(struct site *site, const feed_list *feeds);
/* Where our server has what a route with a folder serves for the URL. */
const char *site_route_url(struct arena *arena, const struct site *site, const struct route *route, const char *url);
/* Whether the build is a folder of ours, and has nothing at that path. */
bool site_lacks_file(struct arena *arena, const struct site *site, const char *url_path);
const char *site_url(struct arena *arena, const struct site *site, const char *page);
/* Adds the hosts that the site's pages may reach. */
void site_add_hosts(struct arena *arena, const struct site *site, string_list *hosts);
/* Hashes what was served, each version of a file once. */
const char *site_hash(struct site *site, const struct served *served);
/* The file that our server has now for the URL of a resource, or null. */
const char *site_file(struct arena *arena, const struct site *site, const char *url);
/* Whether the build is known to have these very bytes at the resource's URL. */
bool site_would_serve(const struct site *site, const struct resource *resource);
