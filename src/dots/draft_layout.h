/* Orders and orients the contigs of a draft along the other input, so that a correct assembly
 * shows as one diagonal. */
#pragma once

#include "dots/match_reader.h"

typedef struct {
    int side;        /* the draft: the input with the shorter contigs */
    size_t placed;   /* contigs with a match beyond chance. The others follow them, as they were. */
    size_t flipped;  /* of those placed */
    bool rearranged; /* some contig has moved or turned */
} DraftLayout;

/* Changes the contigs' `start` and `flipped`. `peptides`: lengths count amino acids. */
bool draft_lay_out(DraftLayout *layout, MatchReader *reader, bool peptides, Error *error);
