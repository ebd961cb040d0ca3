/* What to look for, and how. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "compare/runtime/kernels.h"

typedef enum { MODE_NUC, MODE_AA, MODE_POS1, MODE_POS2 } CompareMode;

enum { SHIFT_ALL = -1, IDENTITY_EXACT = 10000, NO_CHAIN = -1, CHAIN_GAP_LIMIT = 5000 };

typedef enum { INPUT_GUESSED, INPUT_DNA, INPUT_PROTEIN } InputType;

typedef struct Engine Engine;

typedef struct {
    CompareMode mode;
    InputType input_types[2];
    bool mask;
    uint32_t min_length; /* in symbols: bases, codons or residues */
    int shifts[2];       /* of A and B */
    uint32_t residues;   /* a bit for each residue that matches only itself in pos1 and pos2 */
    unsigned identity;   /* in hundredths of a percent */
    bool unique, exclude_nested;
    int chain_gap;
    uint32_t shard, shard_count; /* from 0 */

    /* These never change the result. */
    const Engine *engine;
    const Kernels *kernels;
    uint32_t passes;
    uint64_t match_limit; /* with more, the search fails */
} Query;
