/* The manual's definitions, followed to the letter on plain strings. */
#pragma once

#include "tests/compare/harness.h"

/* The rows of the csv result, for any query without chains or shards. */
char *naive_compare(const Genome *a, const Genome *b, const Query *query);

/* A codon's residue, or X. */
char naive_translate(const char *codon);
