/* A place in the code as its author wrote it, and the files and packages that a script was built from. */
#pragma once

#include "base/shape.h"

struct origin {
    const char *function; /* "" if it has no name */
    const char *file;     /* a source, such as "src/stops.js"; without a source map, the script's URL */
    int line, column;     /* counted from 1; 0 if not known */
    bool is_minified;     /* so the name and the line mean nothing in another build */
};

/* Such as "nearestStop (src/stops.js:12)". The column is given only for minified code. */
const char *origin_describe(struct arena *arena, const struct origin *origin);
/* Whether two places lie in one function. For minified code that holds only within one build. */
bool origin_is_same(const struct origin *a, const struct origin *b);
/* Reads "name (url:line:column)" or "url:line:column", with or without V8's "at". False for anything else. */
bool origin_parse(struct arena *arena, const char *frame, struct origin *origin);
/* The innermost frame of a stack that is not a package's. False if there is none. */
bool origin_of_user(struct arena *arena, const string_list *stack, struct origin *origin);

/* Stands for the file, and the package, of the code that a bundler adds. */
#define BUNDLER_CODE "the bundler's own code"

/* The npm package that a file or URL belongs to, or null for the user's own code. */
const char *package_of(struct arena *arena, const char *file);

/* The part of one script that came from one of the user's files, or from one package. */
struct module {
    const char *name;    /* the file or the package; for a script without a map, its URL */
    const char *script;  /* its URL */
    const char *version; /* a package's, if the build shows it */
    /* The first digits of hashes: of the sources' text, and for a package of their names. null if not known. */
    const char *content_hash, *files_hash;
    const char *map_problem; /* why a minified script could not be mapped */
    double bytes;
    bool is_package;
};
typedef LIST(struct module) module_list;

/* Of a series. */
constexpr int MAX_MODULES = 300;

extern const struct shape origin_shape, module_shape;
