/* --chain: joins collinear matches. */
#pragma once

#include "compare/write/output.h"

/* Writes the matches chain by chain, each with its distance from the one before and the edits. */
bool chain_output(const Output *output, const Store *store, int gap, Error *error);
