#include "compare/chance/complexity.h"

/* A window is low if its equal pairs reach `margin` plus one in `share` of all its pairs. Random
 * sequence does so in well under one window in a hundred. */
typedef struct {
    unsigned window, word, share, margin;
    bool counts_singles; /* as well as the words */
} ComplexityRule;

static const ComplexityRule for_bases = {COMPLEXITY_WINDOW_LIMIT, 3, 11, 3, false};
static const ComplexityRule for_residues = {12, 2, 5, 4, true};

enum { WORD_KINDS = 1024, SYMBOL_MASK = 31, WINDOWS_IN_A_MATCH = 8 };

typedef struct {
    ComplexityRule rule;
    unsigned pairs;
    uint8_t of_symbol[SYMBOL_MASK + 1], of_word[WORD_KINDS];
} WordCounts;

static inline ComplexityRule rule_for(const Alphabet *alphabet)
{
    return alphabet->residues ? for_residues : for_bases;
}

static inline unsigned pairs_needed(ComplexityRule rule, size_t window)
{
    size_t items = rule.counts_singles ? window : minus(window + 1, rule.word);
    return (unsigned)(items * minus(items, 1) / 2 / rule.share) + rule.margin;
}

/* Exact for two residues, and for three of up to eight symbols. */
static inline unsigned word_at(ComplexityRule rule, const uint8_t *symbols)
{
    unsigned first = symbols[0] & SYMBOL_MASK, second = symbols[1] & SYMBOL_MASK;
    return rule.word == 2 ? first << 5 | second
                          : (first << 6 ^ second << 3 ^ (symbols[2] & SYMBOL_MASK)) % WORD_KINDS;
}

/* Takes in symbols[last], and the word that it ends. */
static inline void count_in(WordCounts *counts, const uint8_t *symbols, size_t last)
{
    ComplexityRule rule = counts->rule;
    if (rule.counts_singles)
        counts->pairs += counts->of_symbol[symbols[last] & SYMBOL_MASK]++;
    if (last + 1 >= rule.word)
        counts->pairs += counts->of_word[word_at(rule, symbols + last + 1 - rule.word)]++;
}

/* Lets go of the first symbol of a window, and the word that it starts. */
static inline void count_out(WordCounts *counts, const uint8_t *window)
{
    if (counts->rule.counts_singles)
        counts->pairs -= --counts->of_symbol[*window & SYMBOL_MASK];
    counts->pairs -= --counts->of_word[word_at(counts->rule, window)];
}

/* Flags the words that recur, and the residues that recur close by. The rest may be the flank of a
 * repeat, and is worth keeping. */
static void flag_window(const WordCounts *counts, uint8_t *window, size_t size)
{
    ComplexityRule rule = counts->rule;
    for (size_t i = 0; i + rule.word <= size; i++) {
        if (counts->of_word[word_at(rule, window + i)] >= rule.word)
            for (size_t j = i; j < i + rule.word; j++)
                window[j] |= SYMBOL_REPEATED;
        for (size_t j = i + 1; rule.counts_singles && j < smaller(size, i + 3); j++)
            if (!((window[i] ^ window[j]) & SYMBOL_MASK))
                window[i] = window[j] |= SYMBOL_REPEATED;
    }
}

/* Inlined, so that each rule gets a loop of its own. */
ALWAYS_INLINE void flag_known(ComplexityRule rule, uint8_t *symbols, size_t count)
{
    WordCounts counts = {.rule = rule};
    size_t window = smaller(count, rule.window);
    unsigned needed = pairs_needed(rule, window);
    for (size_t last = 0; last < count; last++) {
        count_in(&counts, symbols, last);
        if (last + 1 < window)
            continue;
        if (counts.pairs >= needed)
            flag_window(&counts, symbols + last + 1 - window, window);
        count_out(&counts, symbols + last + 1 - window);
    }
}

void complexity_flag(const Alphabet *alphabet, uint8_t *symbols, size_t count)
{
    for (size_t from = 0, to; from < count; from = to + 1) {
        const uint8_t *unknown = memchr(symbols + from, SYMBOL_UNKNOWN, count - from);
        to = unknown ? (size_t)(unknown - symbols) : count;
        if (to - from < for_bases.word)
            continue;
        if (alphabet->residues)
            flag_known(for_residues, symbols + from, to - from);
        else
            flag_known(for_bases, symbols + from, to - from);
    }
}

/* Counts as count_in does, but straight from the packed text: every summary pays for this. */
ALWAYS_INLINE bool is_low(ComplexityRule rule, unsigned bits, const Pages *codes, uint64_t start,
                          size_t size)
{
    uint8_t of_symbol[SYMBOL_MASK + 1] = {0}, of_word[WORD_KINDS];
    memset(of_word, 0, smaller(WORD_KINDS, UINT64_C(1) << rule.word * bits));
    unsigned pairs = 0;
    for (size_t i = 0; i < size; i++) {
        uint64_t word = bits_from(codes, (start + i) * bits) & low_bits(rule.word * bits);
        if (rule.counts_singles)
            pairs += of_symbol[word & SYMBOL_MASK]++;
        if (i + rule.word <= size)
            pairs += of_word[(word ^ word / WORD_KINDS) % WORD_KINDS]++;
    }
    return pairs >= pairs_needed(rule, size);
}

static bool is_low_window(const Alphabet *alphabet, const Pages *codes, uint64_t start, size_t size)
{
    return alphabet->residues            ? is_low(for_residues, RESIDUE_BITS, codes, start, size)
           : alphabet->bits == BASE_BITS ? is_low(for_bases, BASE_BITS, codes, start, size)
                                         : is_low(for_bases, alphabet->bits, codes, start, size);
}

bool complexity_is_low(const Pair *pair, const Placement *match)
{
    uint64_t start = pair_position_in_a(pair, match);
    size_t size = smaller(match->length, rule_for(&pair->alphabet).window);
    uint64_t slack = match->length - size;
    uint64_t step = larger(size, divide_up(slack, WINDOWS_IN_A_MATCH - 1));
    for (uint64_t offset = 0; offset < slack + step; offset += step)
        if (!is_low_window(&pair->alphabet, &pair->a.text->codes, start + smaller(offset, slack),
                           size))
            return false;
    return true;
}
