/* With m and n places for a match to start, and a chance p that two symbols are equal, there are
 * about m n (1 - p) p^L maximal matches of L or more. The expectation of one match follows Karlin
 * and Altschul, with a score of -ln(frequency) for each symbol. */
#include "compare/chance/expectation.h"

#include <math.h>

#include "compare/chance/complexity.h"

/* Bases are few and about equally common, so a small sample will do; short runs notice its cost. */
enum { BASE_SAMPLES = 1024, CODON_SAMPLES = 32768, SAMPLE_SYMBOLS = 8, LENGTH_TESTED = 512 };

typedef struct {
    double frequencies[CHANCE_SYMBOLS];
    double starts, longer_starts; /* places with room for a match, and for one a symbol longer */
} Composition;

static Composition sample(const Packed *text, uint64_t samples, uint64_t min_length)
{
    uint64_t step = text->length / samples | 1, counts[CHANCE_SYMBOLS] = {0}, total = 0;
    uint64_t length = smaller(min_length, LENGTH_TESTED);
    Composition result = {0};
    for (uint64_t first = PACKED_MARGIN; first < text->length - PACKED_MARGIN; first += step) {
        /* An uneven step does not fall in with records or repeats of one length. */
        uint64_t at = first + ((first * HASH_FACTOR >> 44) * step >> 20);
        if (at >= text->length - PACKED_MARGIN)
            break;
        uint64_t known =
            packed_common_after(text, at, text, at, larger(length + 1, SAMPLE_SYMBOLS));
        result.starts += known >= length ? (double)step : 0;
        result.longer_starts += known > length ? (double)step : 0;
        uint64_t count = smaller(smaller(known, SAMPLE_SYMBOLS), step);
        total += count;
        for (uint64_t word = bits_from(&text->codes, at * text->bits); count--; word >>= text->bits)
            counts[word & low_bits(text->bits)]++;
    }
    /* A symbol that the sample missed is rare, not impossible. */
    for (unsigned i = 0; i < CHANCE_SYMBOLS; i++)
        result.frequencies[i] = (counts[i] ? (double)counts[i] : 0.1) / (double)larger(total, 4);
    result.starts = result.starts > 1 ? result.starts : 1;
    return result;
}

/* These two spare every run the time that it takes to load libm. */
static double power(double base, uint64_t exponent)
{
    double result = 1;
    for (; exponent; exponent /= 2) {
        result *= exponent % 2 ? base : 1;
        base *= base;
    }
    return result < CHANCE_SMALLEST ? 0 : result;
}

static double minus_log(double fraction)
{
    double whole = 0;
    while (fraction < 0.5) {
        fraction *= 2;
        whole += M_LN2;
    }
    double z = (1 - fraction) / (1 + fraction);
    return whole + 2 * (z + z * z * z / 3);
}

/* Returns the chance that two symbols are equal. */
static double weigh_symbols(Chance *chance, const Composition *a, const Composition *b)
{
    double equal = 0, overlap = 0, information = 0;
    for (unsigned i = 0; i < CHANCE_SYMBOLS; i++) {
        chance->odds[i] = (a->frequencies[i] + b->frequencies[i]) / 2;
        equal += a->frequencies[i] * b->frequencies[i];
        overlap += a->frequencies[i] * b->frequencies[i] / chance->odds[i];
    }
    equal = equal < 0.999 ? equal : 0.999;
    for (unsigned i = 0; i < CHANCE_SYMBOLS; i++) {
        chance->odds[i] *= overlap < 1 ? overlap : 1;
        information +=
            a->frequencies[i] * b->frequencies[i] / chance->odds[i] * minus_log(chance->odds[i]);
    }
    chance->scale = a->starts * b->starts * (1 - equal) * (1 - equal) / information;
    return equal;
}

void chance_estimate(Chance *chance, const Pair *pair, const Query *query)
{
    uint64_t samples = query->mode == MODE_NUC ? BASE_SAMPLES : CODON_SAMPLES;
    Composition a = sample(pair->a.text, samples, query->min_length);
    Composition b = sample(pair->b.text, samples, query->min_length);
    *chance = (Chance){.pair = pair, .unlikely_length = query->min_length};
    double equal = weigh_symbols(chance, &a, &b);
    /* A maximal match has one more window of the minimum length than it has longer ones. */
    double expected = (a.starts * b.starts - a.longer_starts * b.longer_starts * equal) *
                      power(equal, query->min_length);
    chance->expected = expected / query->shard_count;
    for (; expected >= CHANCE_UNLIKELY; chance->unlikely_length++)
        expected *= equal;
}

static double keep_top_bits(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits &= ~low_bits(64 - CHANCE_BITS);
    memcpy(&value, &bits, sizeof bits);
    return value;
}

double chance_of_match(const Chance *chance, const Placement *match)
{
    enum { STEP = 1024 };
    const Pair *pair = chance->pair;
    uint64_t start = pair_position_in_a(pair, match), seen = 0;
    double expected = chance->scale, rate = (double)match->substitutions / match->length;
    /* Substitutions are taken as evenly spread. Each could have been at so many other places. */
    double places = rate ? match->length / (double)match->substitutions * M_E : 1;
    for (uint64_t done = 0; done < match->length && expected >= CHANCE_SMALLEST; done += STEP) {
        uint8_t symbols[STEP];
        size_t count = smaller(STEP, match->length - done);
        packed_unpack(pair->a.text, start + done, count, symbols);
        complexity_flag(&pair->alphabet, symbols, count);
        for (size_t i = 0; i < count && expected >= CHANCE_SMALLEST; i++) {
            if (symbols[i] & SYMBOL_REPEATED)
                continue;
            bool substituted =
                (uint64_t)((double)(seen + 1) * rate) > (uint64_t)((double)seen * rate);
            expected *= substituted ? places : chance->odds[symbols[i]];
            seen++;
        }
    }
    return expected < CHANCE_SMALLEST
               ? 0
               : keep_top_bits(expected < chance->scale ? expected : chance->scale);
}
