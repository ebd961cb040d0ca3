#include "compare/chance/mask.h"

#include <stdatomic.h>

#include "compare/chance/complexity.h"

/* Symbols in a task: a multiple of 8, so that tasks write whole bytes. */
enum { CHUNK = 1 << 15, OVERLAP = 2 * COMPLEXITY_WINDOW_LIMIT };
/* Masking less than this would only cut real matches in two. */
enum { BASE_RUN = 12, RESIDUE_RUN = 8 };

typedef struct {
    const Alphabet *alphabet;
    const Packed *text;
    Packed masked; /* only its unknown symbols: tasks must not see each other's changes */
    _Atomic uint64_t hidden;
} Masking;

static void unflag_short_runs(uint8_t *symbols, size_t count, size_t shortest)
{
    for (size_t from = 0, to; from < count; from = to + 1) {
        for (to = from; to < count && symbols[to] & SYMBOL_REPEATED;)
            to++;
        for (size_t i = from; to - from < shortest && i < to; i++)
            symbols[i] &= (uint8_t)~SYMBOL_REPEATED;
    }
}

static bool mask_chunk(void *context, uint64_t chunk, unsigned worker, Error *error)
{
    (void)worker, (void)error;
    Masking *masking = context;
    uint64_t from = chunk * CHUNK, to = smaller(from + CHUNK, masking->text->length);
    uint64_t first = minus(from, OVERLAP);
    uint64_t count = smaller(to + OVERLAP, masking->text->length) - first;
    uint8_t symbols[CHUNK + 2 * OVERLAP];
    packed_unpack(masking->text, first, count, symbols);
    complexity_flag(masking->alphabet, symbols, count);
    unflag_short_runs(symbols, count, masking->alphabet->residues ? RESIDUE_RUN : BASE_RUN);
    uint64_t hidden = 0;
    for (uint64_t at = from; at < to; at++)
        if (symbols[at - first] >= SYMBOL_UNKNOWN) {
            packed_put(&masking->masked, at, SYMBOL_UNKNOWN);
            hidden += symbols[at - first] != SYMBOL_UNKNOWN;
        }
    masking->hidden += hidden;
    return true;
}

bool mask_low_complexity(View *view, Sequence *sequence, const Alphabet *alphabet, Pool *pool,
                         double *share, Error *error)
{
    Packed *text = view->text == &view->built ? &view->built : &sequence->text;
    Masking masking = {alphabet, text, .masked.bits = text->bits};
    bool good = packed_reserve(&masking.masked, text->length, error) &&
                pool_run(pool, divide_up(text->length, CHUNK), mask_chunk, &masking, error);
    if (good) {
        Pages old = text->unknown;
        text->unknown = masking.masked.unknown;
        masking.masked.unknown = old;
    }
    packed_free(&masking.masked);
    *share = (double)masking.hidden / (double)larger(1, text->length - 2 * PACKED_MARGIN);
    return good;
}
