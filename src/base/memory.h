/* Allocation for small, bounded objects, where failure leaves nothing to do but abort.
 * Memory that grows with the user's input comes from malloc, and its failure is an Error. */
#pragma once

#include <stddef.h>

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *must_calloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *must_realloc(void *old, size_t count, size_t size) __attribute__((returns_nonnull));
char *must_strdup(const char *text) __attribute__((returns_nonnull));
char *must_format(const char *format, ...) PRINTF_LIKE(1) __attribute__((returns_nonnull));
/* A copy of `text` with `new` for every `old`. */
char *must_replace(const char *text, const char *old, const char *new)
    __attribute__((returns_nonnull));
