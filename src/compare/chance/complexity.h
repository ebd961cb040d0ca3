/* Low complexity: sequence that repeats a few short words, such as AAAAAA, CACACA or GAGGAG.
 *
 * A window is of low complexity when too many pairs of the words in it are equal. DUST judges DNA
 * in the same way. The words are triplets of bases, or single residues and pairs of residues. */
#pragma once

#include "compare/model/pair.h"

enum { COMPLEXITY_WINDOW_LIMIT = 32, SYMBOL_REPEATED = 0x80 };

/* Adds SYMBOL_REPEATED to the symbols that make a window's complexity low. A stretch between
 * unknown symbols that is shorter than a window is judged as a whole. */
void complexity_flag(const Alphabet *alphabet, uint8_t *symbols, size_t count);

/* Whether the match is of low complexity from end to end. Long ones take no longer to judge. */
bool complexity_is_low(const Pair *pair, const Placement *match);
