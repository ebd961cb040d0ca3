/* Text in fixed buffers. Every function cuts what does not fit, and returns the buffer. */
#pragma once

#include <stddef.h>

#include "base/error.h"

char *text_format(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);
char *text_append(char *buffer, size_t size, const char *format, ...) PRINTF_LIKE(3);

/* Makes users' text safe to show: control characters become ^[ and the like, and bytes that are
 * not printable in the current LC_CTYPE become '?'. */
char *text_printable(char *buffer, size_t size, const char *text);

/* Whether a list, with spaces, commas or semicolons between its words, has this one in any case. */
bool text_has_word(const char *list, const char *word);
/* The number after the first `name` in a text such as cpu.stat; NAN if there is none. */
double text_number_after(const char *text, const char *name);
