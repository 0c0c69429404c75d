/* Small operations on UTF-8 strings. */
#pragma once

#include "base/list.h"

/* Either may be null, which equals only null. */
bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);
/* `text`, or `fallback` if it is null. */
const char *text_or(const char *text, const char *fallback);
/* The place of `text` in a null-terminated array, or -1. */
int text_index(const char *const *choices, const char *text);
/* Whether `pattern` occurs anywhere in `text`. In the pattern, `*` stands for any run of characters. */
bool text_matches(const char *text, const char *pattern);
bool text_matches_any(const char *text, const string_list *patterns);
/* Whether the whole text matches one of the shell patterns. */
bool text_is_globbed(const char *text, const string_list *patterns);
/* The text after its byte-order mark, if it has one. */
char *text_after_mark(char *text);
/* The number of single-character edits between two short words, ignoring case. */
size_t text_distance(const char *a, const char *b);
/* The candidate that is the fewest edits away; one that begins with `text` counts as one edit. */
const char *text_nearest(const string_list *candidates, const char *text);
/* "s" unless the count is one. */
const char *text_plural(size_t count);

char *text_replace(struct arena *arena, const char *text, const char *old, const char *replacement);
char *text_join(struct arena *arena, const string_list *parts, const char *separator);
/* The non-empty pieces between any of the `separators`. */
string_list text_split(struct arena *arena, const char *text, const char *separators);
/* Cuts the next line off the text, in place, without its LF or CRLF. null at the end. */
char *text_next_line(char **text);
char *text_trim(struct arena *arena, const char *text);

/* The length of the longest prefix that is valid UTF-8 and has no NUL. */
size_t text_valid_length(const char *text, size_t length);
/* A copy that is valid UTF-8, cut with an ellipsis if it is longer than `max_bytes`. */
char *text_clean(struct arena *arena, const char *text, size_t max_bytes);
/* A copy on one line, with control and direction-override characters made visible or blank. */
char *text_printable(struct arena *arena, const char *text);
