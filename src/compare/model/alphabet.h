/* The symbols that a mode compares. */
#pragma once

#include "compare/model/query.h"

typedef struct {
    unsigned bits;
    bool residues;        /* the symbols are amino acids, not bases */
    uint8_t of_codon[64]; /* by three packed bases */
    char letters[32];     /* by symbol */
} Alphabet;

void alphabet_init(Alphabet *alphabet, CompareMode mode, uint32_t residues);

/* Letters such as "M*R", in either case, as a set of the residues that codons give. */
bool alphabet_parse_residues(const char *letters, uint32_t *residues);
