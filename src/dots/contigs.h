/* The FASTA records of one input, whether contigs, chromosomes or proteins, and their places along
 * an axis of the plot. */
#pragma once

#include <stddef.h>

#include "base/error.h"
#include "dots/dot_match.h"

enum { CONTIG_COUNT_LIMIT = 1 << 24 };

typedef struct {
    const char *name;
    uint64_t length;
    uint64_t start; /* along the axis */
    uint32_t index;
    bool flipped;   /* drawn as its reverse complement */
    bool ambiguous; /* a later contig has the same name */
} Contig;

/* An empty list is {0}. */
typedef struct {
    Contig **items; /* in the order of the file */
    size_t count, capacity;
    uint64_t length; /* of all together */
    void *by_name;
    Contig *last_found;
} ContigList;

/* Adds a contig at the end of the axis. NULL on failure. */
Contig *contigs_append(ContigList *list, const char *name, uint64_t length, Error *error);
/* Makes a contig at least that long. Call contigs_pack after the last change. */
bool contigs_extend(ContigList *list, Contig *contig, uint64_t length, Error *error);
/* Lays the contigs end to end, in the order of the file. */
void contigs_pack(ContigList *list);
void contigs_free(ContigList *list);

/* NULL if there is none of that name. */
Contig *contigs_find(ContigList *list, const char *name);
/* The contig that holds a position below list->length, while they are in the order of the file. */
const Contig *contigs_at(const ContigList *list, uint64_t position);

/* Where a match is drawn. */
DotLine contigs_line(const ContigList lists[INPUTS], const ContigMatch *match);
