#include "compare/model/alphabet.h"

#include <ctype.h>

#include "compare/model/sequence.h"

/* The standard code (NCBI's table 1), with the bases in the order T, C, A, G. */
static const char standard_code[] =
    "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG";

static unsigned residue_of_letter(char letter)
{
    return letter == '*' ? RESIDUE_STOP : (unsigned)(letter - 'A');
}

static unsigned residue_of_codon(unsigned codon)
{
    static const unsigned rank[] = {2, 1, 0, 3};
    return residue_of_letter(
        standard_code[16 * rank[codon & 3] + 4 * rank[codon >> 2 & 3] + rank[codon >> 4]]);
}

void alphabet_init(Alphabet *alphabet, CompareMode mode, uint32_t residues)
{
    if (mode == MODE_AA) {
        *alphabet = (Alphabet){.bits = RESIDUE_BITS, .residues = true, .letters = RESIDUE_LETTERS};
        alphabet->letters[SYMBOL_UNKNOWN] = 'X';
        for (unsigned codon = 0; codon < 64; codon++)
            alphabet->of_codon[codon] = (uint8_t)residue_of_codon(codon);
        return;
    }
    *alphabet = (Alphabet){.bits = BASE_BITS, .letters = BASE_LETTERS};
    alphabet->letters[SYMBOL_UNKNOWN] = mode == MODE_NUC ? 'N' : 'X';
    if (mode == MODE_NUC)
        return;
    /* The four bases come first, in lower case to tell them from the chosen residues. */
    memcpy(alphabet->letters, "actg", 4);
    alphabet->bits = bit_width(3 + (unsigned)__builtin_popcount(residues));
    for (unsigned codon = 0; codon < 64; codon++) {
        unsigned residue = residue_of_codon(codon);
        unsigned symbol = (mode == MODE_POS1 ? codon : codon >> 2) & 3;
        if (residues >> residue & 1) {
            symbol = 4 + (unsigned)__builtin_popcountll(residues & low_bits(residue));
            alphabet->letters[symbol] = RESIDUE_LETTERS[residue];
        }
        alphabet->of_codon[codon] = (uint8_t)symbol;
    }
}

bool alphabet_parse_residues(const char *letters, uint32_t *residues)
{
    for (*residues = 0; *letters; letters++) {
        char letter = (char)toupper((unsigned char)*letters);
        if (!strchr(standard_code, letter))
            return false;
        *residues |= 1U << residue_of_letter(letter);
    }
    return *residues != 0;
}
