/* A build's scripts with their source maps. Each is read once for a site, when it is first asked for. */
#pragma once

#include "base/source_map.h"
#include "model/origin.h"
#include "network/site.h"

struct script_source {
    const char *name;      /* the same in every build, such as "src/stops.js" or "node_modules/ol/Map.js" */
    const char *path;      /* as the map has it */
    const char *content;   /* or null */
    const char *package;   /* or null */
    string_list functions; /* by line; empty until it is needed */
};

struct script_file {
    const char *url;       /* a path if it is the site's own, and without its query */
    const char *disk_path; /* null unless it was read from a folder */
    const char *text;      /* null if it could not be read, or is a document */
    size_t length;
    LIST(int) line_starts; /* in UTF-16 units; the last is the end of the text */
    bool is_minified;
    struct script_source own;           /* the script itself, as a source */
    const struct source_map *map;       /* or null */
    const char *map_problem;            /* why there is none */
    LIST(struct script_source) sources; /* those of the map */
    module_list modules;                /* kept here by script_modules.c */
};

/* Never null. `url` may be a path on the site. Nothing is asked of any server but the site's own. */
struct script_file *script_file_get(struct site *site, const char *url);
/* Makes a blob's text known. Its map, or the package that made it, is looked for among the URLs of the `others`. */
void script_file_add_blob(struct site *site, const char *url, const char *text, const string_list *others);
/* `offset` is in UTF-16 units. The script must have its text. */
struct position script_file_position(const struct script_file *script, int offset);
