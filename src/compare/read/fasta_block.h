/* The syntax of FASTA, one block of a file at a time. Blocks are cut so that none starts inside a
 * header, and so can be parsed in any order. */
#pragma once

#include "compare/runtime/kernels.h"
#include "compare/runtime/pages.h"

enum { FASTA_BLOCK = 256 << 10, FASTA_HEADER_LIMIT = 64 << 10 };

typedef struct {
    uint32_t start;           /* of the record, in the letters */
    uint32_t name, name_size; /* in the bytes */
} Header;

typedef struct {
    Pages memory;
    uint8_t *fresh; /* room to read FASTA_BLOCK bytes, with FASTA_HEADER_LIMIT more before it */
    uint8_t *bytes; /* what is to be parsed: the end of the last block, then the fresh bytes */
    size_t size;

    uint8_t *letters; /* upper case, with an unknown one in place of each header */
    size_t letter_count;
    Header *headers;
    size_t header_count, header_room;
    uint64_t lines;
    size_t other_letters;   /* those that are not A, C, G, T, U, N or a sign for unknown */
    const uint8_t *invalid; /* the byte at which parsing stopped, if any */
} FastaBlock;

bool fasta_block_init(FastaBlock *block, Error *error);
void fasta_block_free(FastaBlock *block);

/* What a file that starts with this block is, if it is a known kind other than FASTA; or NULL. */
const char *fasta_block_foreign_kind(const FastaBlock *block);

/* How much of a block can be parsed without the next one. */
size_t fasta_block_cut(const FastaBlock *block);

/* Whether its sequence has a known letter in upper case. */
bool fasta_block_has_upper_case(FastaBlock *block, bool protein);
/* Turns soft-masked letters into unknown ones, before the block is parsed. */
void fasta_block_mask_lower_case(FastaBlock *block, bool protein);

/* As nucleotides, every code but A, C, G, T and U becomes N, and other letters are invalid. */
void fasta_block_parse(FastaBlock *block, bool protein, const Kernels *kernels);

/* Whether the rest of the line in which parsing stopped could be a protein's. */
bool fasta_block_stopped_in_protein(const FastaBlock *block);
