#include "base/arena.h"

#include <stdckdint.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Small allocations share a block, but not under the sanitizers, which would then miss an overrun. */
#ifdef __SANITIZE_ADDRESS__
constexpr int SHARED_BLOCK_BYTES = 0;
#else
constexpr int SHARED_BLOCK_BYTES = 1000;
#endif

struct block {
    struct block *next;
    max_align_t data[];
};

struct deferred {
    struct deferred *next;
    void (*cleanup)(void *);
    void *subject;
};

struct arena {
    struct block *blocks;
    struct deferred *deferred;
    char *spare;
    size_t spare_bytes;
};

void *or_out_of_memory(void *allocated)
{
    if (!allocated) {
        fputs("framegate: out of memory\n", stderr);
        _exit(3);
    }
    return allocated;
}

struct arena *arena_new(void)
{
    return or_out_of_memory(calloc(1, sizeof(struct arena)));
}

void arena_free(struct arena *arena)
{
    if (!arena)
        return;
    for (struct deferred *deferred = arena->deferred; deferred; deferred = deferred->next)
        deferred->cleanup(deferred->subject);
    while (arena->blocks) {
        struct block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    free(arena);
}

void arena_defer(struct arena *arena, void (*cleanup)(void *), void *subject)
{
    struct deferred *deferred = NEW(arena, struct deferred);
    *deferred = (struct deferred){arena->deferred, cleanup, subject};
    arena->deferred = deferred;
}

static void free_child(void *child)
{
    arena_free(child);
}

struct arena *arena_child(struct arena *parent)
{
    struct arena *child = arena_new();
    arena_defer(parent, free_child, child);
    return child;
}

static void *new_block(struct arena *arena, size_t size)
{
    bool too_large = ckd_add(&size, size, sizeof(struct block));
    struct block *block = or_out_of_memory(too_large ? nullptr : calloc(1, size));
    block->next = arena->blocks;
    arena->blocks = block;
    return block->data;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    if (!size || size > SHARED_BLOCK_BYTES / 4)
        return new_block(arena, size);
    size += -size % sizeof(double);
    if (size > arena->spare_bytes) {
        arena->spare = new_block(arena, SHARED_BLOCK_BYTES);
        arena->spare_bytes = SHARED_BLOCK_BYTES;
    }
    arena->spare_bytes -= size;
    return arena->spare + arena->spare_bytes;
}

size_t size_of_array(size_t count, size_t item_size)
{
    size_t size = 0;
    return ckd_mul(&size, count, item_size) ? SIZE_MAX : size;
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, data, size) : copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text) + 1) : nullptr;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), text, length);
}

char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    char *text = nullptr;
    if (vasprintf(&text, format, arguments) < 0)
        text = nullptr;
    char *copy = arena_strdup(arena, or_out_of_memory(text));
    free(text);
    return copy;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}
