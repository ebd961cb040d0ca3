/* Zeroed memory that grows with the input. It costs nothing until it is written, and comes in huge
 * pages where that pays: on a bacterium, small page faults would cost more than the search. */
#pragma once

#include <stddef.h>

#include "compare/runtime/pool.h"

typedef struct {
    void *start;
    size_t size;
} Pages;

/* Makes room for at least `size` bytes, keeping the contents. The start may move. */
bool pages_reserve(Pages *pages, size_t size, Error *error);
/* Faults fresh pages in on all threads. Two that met on one huge page would both clear it. */
bool pages_populate(Pages *pages, Pool *pool, Error *error);
void pages_free(Pages *pages);
