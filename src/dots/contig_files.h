/* Where a result does not list its records, the user's files do. */
#pragma once

#include <stdio.h>

#include "dots/contigs.h"

/* Lines of "A<TAB>name<TAB>length" and "B<TAB>name<TAB>length". */
bool contigs_read_table(ContigList lists[INPUTS], FILE *file, const char *path, Error *error);
/* The names and lengths of a FASTA file's records, as cmp_mp counts them. */
bool contigs_read_fasta(ContigList *list, FILE *file, const char *path, Error *error);
