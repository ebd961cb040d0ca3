/* Zeroed memory that grows with the input. It costs nothing until it is written, and comes in huge
 * pages where that pays: on a bacterium, small page faults would cost more than the search. */
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct {
    void *start;
    size_t size;
} Pages;

/* Makes room for at least `size` bytes, keeping the contents. The start may move. */
bool pages_reserve(Pages *pages, size_t size, Error *error);
void pages_free(Pages *pages);
