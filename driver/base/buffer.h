/* Bytes that grow up to a limit. `data` is NUL-terminated once anything was added. */
#pragma once

#include "base/arena.h"

constexpr int MEGABYTE = 1 << 20;
constexpr int BUFFER_DEFAULT_LIMIT = 1024 * MEGABYTE;

struct buffer {
    char *data;
    size_t length, capacity;
    size_t limit;    /* 0 means BUFFER_DEFAULT_LIMIT */
    bool overflowed; /* something was dropped at the limit */
};

/* Bytes that someone else owns. */
struct bytes {
    unsigned char *data;
    size_t length;
};

void buffer_add(struct buffer *buffer, const void *data, size_t length);
void buffer_puts(struct buffer *buffer, const char *text);
[[gnu::format(printf, 2, 3)]] void buffer_printf(struct buffer *buffer, const char *format, ...);
/* As JSON has it, in the fewest digits that read back the same. */
void buffer_add_number(struct buffer *buffer, double number);
/* Adds `text`, after `separator` unless the buffer is empty. */
void buffer_join(struct buffer *buffer, const char *separator, const char *text);
/* Empties the buffer and frees its memory. The limit stays. */
void buffer_release(struct buffer *buffer);
/* Hands the text, never null, to the arena and empties the buffer. */
char *buffer_finish(struct buffer *buffer, struct arena *arena);
