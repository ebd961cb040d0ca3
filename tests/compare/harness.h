/* Random inputs for cmp_mp's library, and a way to run it on them. */
#pragma once

#include "compare/pipeline.h"

enum { GENOME_RECORDS = 4 };

typedef struct {
    char *records[GENOME_RECORDS];
    int count;
    bool protein;
} Genome;

unsigned random_below(uint64_t *seed, unsigned limit);
const Kernels *random_kernels(uint64_t *seed);
char *random_bases(uint64_t *seed, size_t length);

/* Random stretches, tandem repeats, runs of N, and mutated copies of `relative` on either strand.
 */
Genome genome_random(uint64_t *seed, size_t length, const Genome *relative);
void genome_free(Genome *genome);
char complement_of(char base);

typedef struct {
    Query query;
    unsigned threads;
    size_t memory_matches;
} Setup;

Setup setup_default(void);

/* A path that reads as `text`. The caller closes *fd. */
char *memory_file(const char *text, size_t size, int *fd);

/* The csv result, without its first line. */
char *run_compare(const Genome *a, const Genome *b, Setup setup);
