/* Reads the two inputs, plain or gzip, on several threads at once. */
#pragma once

#include "compare/model/query.h"
#include "compare/model/sequence.h"
#include "compare/runtime/pool.h"

/* "-" is standard input. The sequences are to be freed whatever the result. */
bool fasta_read_pair(Sequence sequences[2], char *const paths[2], const Query *query, Pool *pool,
                     Error *error);

/* A file's name without its folder and the extensions of FASTA and gzip. The caller frees it. */
char *fasta_title(const char *path);
