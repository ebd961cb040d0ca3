#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *memory)
{
    if (!memory) {
        fputs("out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *must_calloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size));
}

void *must_realloc(void *old, size_t count, size_t size)
{
    return checked(reallocarray(old, count ? count : 1, size));
}

char *must_strdup(const char *text)
{
    return checked(strdup(text));
}

char *must_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text);
}

char *must_replace(const char *text, const char *old, const char *new)
{
    char *result = must_calloc(strlen(text) / strlen(old) * strlen(new) + strlen(text) + 1, 1);
    char *end = result;
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old))
        end = stpcpy(mempcpy(end, text, (size_t)(found - text)), new);
    stpcpy(end, text);
    return result;
}
