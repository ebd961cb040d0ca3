/* The syntax of FASTA, one block of a file at a time. Blocks are cut so that none starts inside a
 * header, and so can be parsed in any order. */
#pragma once

#include "compare/runtime/pages.h"
#include "compare/search/kernels.h"

enum { FASTA_BLOCK = 256 << 10, FASTA_HEADER_LIMIT = 64 << 10 };

typedef struct {
    uint32_t start;           /* of the record, in the letters */
    uint32_t name, name_size; /* in the bytes */
} Header;

typedef struct {
    Pages memory;
    uint8_t *bytes; /* room for FASTA_BLOCK + KERNEL_SLACK */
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

/* How much of a full block can be parsed without the next one. */
size_t fasta_block_cut(const FastaBlock *block);

/* As nucleotides, every code but A, C, G, T and U becomes N, and other letters are invalid. */
void fasta_block_parse(FastaBlock *block, bool protein, const Kernels *kernels);
