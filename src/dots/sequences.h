/* One input of a comparison: its records, laid end to end. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "dots/match.h"

enum { SEQUENCE_RECORDS_LIMIT = 1 << 24 };
/* Exact in a double. */
#define SEQUENCE_LENGTH_LIMIT UINT64_C(1000000000000000)

typedef struct {
    const char *name;
    uint64_t start, length;
    bool ambiguous; /* a later record has the same name */
} SequenceRecord;

/* Start with all zero. */
typedef struct {
    SequenceRecord **records;
    size_t count, capacity;
    uint64_t length;
    void *by_name;
    SequenceRecord *last_found;
} Sequence;

bool sequence_append(Sequence *sequence, const char *name, uint64_t length, Error *error);
/* NULL if there is no such record. */
SequenceRecord *sequence_find(Sequence *sequence, const char *name);
void sequence_free(Sequence *sequence);

/* Appends the records of a file with lines "A<TAB>name<TAB>length" and "B<TAB>name<TAB>length". */
bool sequences_read(Sequence sequences[SEQUENCES], const char *path, Error *error);
