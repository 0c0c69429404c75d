#include "base/buffer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_add(struct buffer *buffer, const void *data, size_t length)
{
    size_t room = (buffer->limit ? buffer->limit : BUFFER_DEFAULT_LIMIT) - buffer->length;
    if (length > room) {
        buffer->overflowed = true;
        length = room;
    }
    if (!buffer->data || buffer->length + length >= buffer->capacity) {
        buffer->capacity = buffer->length * 2 + length + 32;
        buffer->data = or_out_of_memory(realloc(buffer->data, buffer->capacity));
    }
    if (length)
        memcpy(buffer->data + buffer->length, data, length);
    buffer->length += length;
    buffer->data[buffer->length] = '\0';
}

void buffer_puts(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    char *text = nullptr;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    buffer_puts(buffer, or_out_of_memory(length < 0 ? nullptr : text));
    free(text);
}

void buffer_add_number(struct buffer *buffer, double number)
{
    /* Counts and times have at most two decimals, and printf would take most of the time that a large report takes. */
    double hundredths = round(fabs(number) * 100);
    if (!(hundredths < 1e15 && hundredths / 100 == fabs(number))) {
        char text[32];
        for (int digits = 15;
             snprintf(text, sizeof text, "%.*g", digits, number) && strtod(text, nullptr) != number && digits < 17;)
            digits++;
        buffer_puts(buffer, isfinite(number) ? text : "null");
        return;
    }
    char text[24], *end = text + sizeof text, *start = end;
    for (long long rest = (long long)hundredths, place = 0; rest || place < 3; rest /= 10, place++) {
        if (place == 2 && start < end)
            *--start = '.';
        if (place >= 2 || rest % 10 || start < end)
            *--start = (char)('0' + rest % 10);
    }
    if (number < 0)
        *--start = '-';
    buffer_add(buffer, start, (size_t)(end - start));
}

void buffer_join(struct buffer *buffer, const char *separator, const char *text)
{
    if (buffer->length)
        buffer_puts(buffer, separator);
    buffer_puts(buffer, text);
}

void buffer_release(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){.limit = buffer->limit};
}

char *buffer_finish(struct buffer *buffer, struct arena *arena)
{
    buffer_add(buffer, "", 0);
    char *text = buffer->data;
    arena_defer(arena, free, text);
    *buffer = (struct buffer){.limit = buffer->limit};
    return text;
}
