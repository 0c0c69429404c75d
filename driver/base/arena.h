/* Memory that is freed all at once. An arena belongs to one thread. Running out of memory ends the process. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

struct arena;

struct arena *arena_new(void);
/* Runs the deferred clean-ups, newest first, and frees every allocation. Accepts null. */
void arena_free(struct arena *arena);
void arena_defer(struct arena *arena, void (*cleanup)(void *), void *subject);
/* An arena that is freed with `parent`. Another thread may use it while the parent's thread waits. */
struct arena *arena_child(struct arena *parent);

/* Zeroed, and aligned for pointers and doubles. */
void *arena_alloc(struct arena *arena, size_t size);
/* The size of an array; if that overflows, a size that no allocation can have. */
size_t size_of_array(size_t count, size_t item_size);
void *arena_copy(struct arena *arena, const void *data, size_t size);
/* null stays null. */
char *arena_strdup(struct arena *arena, const char *text);
char *arena_strndup(struct arena *arena, const char *text, size_t length);
[[gnu::format(printf, 2, 3)]] char *arena_printf(struct arena *arena, const char *format, ...);
[[gnu::format(printf, 2, 0)]] char *arena_vprintf(struct arena *arena, const char *format, va_list arguments);

/* Returns `allocated`, or ends the process if a library's allocation failed. */
[[gnu::returns_nonnull]] void *or_out_of_memory(void *allocated);

#define NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define NEW_ARRAY(arena, type, count) ((type *)arena_alloc(arena, size_of_array(count, sizeof(type))))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
