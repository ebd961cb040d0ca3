/* Writes a result. */
#pragma once

#include "compare/chance/tally.h"
#include "compare/sort/store.h"
#include "compare/write/format.h"

typedef struct {
    int fd;
    const char *name; /* for messages */
    OutputStyle style;
    ComplexityTally *tally; /* is shown the matches; may be NULL */
} Output;

/* Threads format pieces of the store side by side, and write them in turn. */
bool output_matches(const Output *output, const Store *store, Pool *pool, Error *error);

/* Writes the buffer, and empties it. */
bool output_flush(const Output *output, Buffer *buffer, Error *error);
