/* Text on its way to the output. It grows as needed, so its user must write it out now and then. */
#pragma once

#include <string.h>

#include "base/memory.h"
#include "base/number.h"

/* Start with all fields zero, and free `data` at the end. */
typedef struct {
    char *data;
    size_t used, room;
} Buffer;

/* Where to write up to `size` bytes. Follow with buffer_end_at. */
static inline char *buffer_open(Buffer *buffer, size_t size)
{
    if (buffer->used + size >= buffer->room) {
        buffer->room = 2 * (buffer->used + size) + 1;
        buffer->data = must_realloc(buffer->data, buffer->room, 1);
    }
    return buffer->data + buffer->used;
}

static inline void buffer_end_at(Buffer *buffer, const char *end)
{
    buffer->used = (size_t)(end - buffer->data);
}

static inline void buffer_add_char(Buffer *buffer, char character)
{
    *buffer_open(buffer, 1) = character;
    buffer->used++;
}

static inline void buffer_add(Buffer *buffer, const char *text)
{
    buffer_end_at(buffer, stpcpy(buffer_open(buffer, strlen(text)), text));
}

static inline void buffer_add_number(Buffer *buffer, const char *prefix, int64_t value)
{
    buffer_add(buffer, prefix);
    if (value < 0)
        buffer_add_char(buffer, '-');
    buffer_end_at(buffer, number_write(buffer_open(buffer, NUMBER_TEXT_MAX),
                                       (uint64_t)(value < 0 ? -value : value)));
}
