/* Writes a result chain by chain, with the distances and edits between its matches. */
#pragma once

#include "compare/refine/align.h"
#include "compare/write/output.h"

typedef struct {
    uint64_t one_to_one; /* chains */
    uint64_t edits[EDIT_KINDS];
} ChainTotals;

bool chain_output(const Output *output, const Store *store, const Query *query, ChainTotals *totals,
                  Error *error);
