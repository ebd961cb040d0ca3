#include "compare/refine/align.h"

#include "base/memory.h"

/* An unknown symbol may stand for any. It is not free, or known symbols would be aligned with a run
 * of N to hide their substitutions. */
enum { SUBSTITUTION_COST = 4, UNKNOWN_COST = 1, OPEN_COST = 6, GAP_COST = 1, NEVER = 30000 };
_Static_assert(SUBSTITUTION_COST *CHAIN_GAP_LIMIT + 4 * OPEN_COST < NEVER, "costs have 16 bits");

/* The first move of the cheapest path from a cell, and whether a gap through the cell continues. */
enum { DELETE = 1, INSERT = 2, DELETE_MORE = 4, INSERT_MORE = 8 };

enum { LANES = 8 };
typedef int16_t Costs __attribute__((vector_size(2 * LANES), aligned(2), may_alias));
typedef uint8_t Moves __attribute__((vector_size(LANES), aligned(1), may_alias));

/* Gotoh's algorithm, from the far corner so that the moves read forward, and by antidiagonals so
 * that it runs in vectors. Every array but `moves` holds one antidiagonal, by row. */
typedef struct {
    size_t rows, columns; /* symbols of A and B */
    size_t room;          /* in each array */
    int16_t *best, *older_best, *deleting, *inserting;
    int16_t *a_symbols, *b_reversed;
    uint8_t *moves;
} Matrix;

static inline Costs least(Costs first, Costs second)
{
    for (int i = 0; i < LANES; i++)
        first[i] = first[i] < second[i] ? first[i] : second[i];
    return first;
}

static void fill_antidiagonal(Matrix *shared, size_t sum)
{
    const Matrix m = *shared;
    uint8_t *moves = m.moves + sum * m.room;
    for (size_t row = minus(sum, m.columns); row <= smaller(sum, m.rows); row += LANES) {
        Costs a = *(Costs *)&m.a_symbols[row], b = *(Costs *)&m.b_reversed[row + m.columns - sum];
        Costs unknown = (a == SYMBOL_UNKNOWN) | (b == SYMBOL_UNKNOWN);
        Costs aligned = *(Costs *)&m.older_best[row + 1] + (unknown & UNKNOWN_COST) +
                        ((a != b) & ~unknown & SUBSTITUTION_COST);
        Costs delete_more = *(Costs *)&m.deleting[row + 1],
              insert_more = *(Costs *)&m.inserting[row];
        Costs deletion = least(delete_more, *(Costs *)&m.best[row + 1] + OPEN_COST);
        Costs insertion = least(insert_more, *(Costs *)&m.best[row] + OPEN_COST);
        Costs move =
            ((deletion == delete_more) & DELETE_MORE) | ((insertion == insert_more) & INSERT_MORE);
        *(Costs *)&m.deleting[row] = deletion += GAP_COST;
        *(Costs *)&m.inserting[row] = insertion += GAP_COST;
        Costs other = least(deletion, aligned);
        move |= ((deletion < aligned) & DELETE) | ((insertion < other) & INSERT);
        *(Costs *)&m.older_best[row] = least(insertion, other);
#if __GNUC__ >= 9 || defined __clang__
        *(Moves *)&moves[row] = __builtin_convertvector(move, Moves);
#else
        for (int lane = 0; lane < LANES; lane++)
            moves[row + lane] = (uint8_t)move[lane];
#endif
    }
    m.older_best[m.rows + 1] = m.deleting[m.rows + 1] = NEVER;
    shared->best = m.older_best;
    shared->older_best = m.best;
}

static bool fill_matrix(Aligner *aligner, Matrix *matrix, uint64_t a, uint64_t b, Error *error)
{
    const Pair *pair = aligner->pair;
    size_t rows = matrix->rows, columns = matrix->columns;
    size_t room = matrix->room = larger(rows, columns) + 1 + LANES;
    if (!pages_reserve(&aligner->work, room * (6 * sizeof(int16_t) + rows + columns + 1), error))
        return false;
    int16_t *next = aligner->work.start;
    for (size_t i = 0; i < 6 * room; i++)
        next[i] = i < 4 * room ? NEVER : SYMBOL_UNKNOWN;
    int16_t **arrays[] = {&matrix->best,      &matrix->older_best, &matrix->deleting,
                          &matrix->inserting, &matrix->a_symbols,  &matrix->b_reversed};
    for (size_t i = 0; i < COUNT_OF(arrays); i++, next += room)
        *arrays[i] = next;
    matrix->moves = (uint8_t *)next;
    for (size_t row = 0; row < rows; row++)
        matrix->a_symbols[row] = (int16_t)packed_symbol(pair->a.text, a + row);
    for (size_t column = 0; column < columns; column++)
        matrix->b_reversed[columns - column] = (int16_t)packed_symbol(pair->b.text, b + column);
    matrix->best[rows] = 0;
    for (size_t sum = rows + columns; sum-- > 0;)
        fill_antidiagonal(matrix, sum);
    return true;
}

AlignStep align_column(const Pair *pair, uint64_t a, uint64_t b)
{
    unsigned of_a = packed_symbol(pair->a.text, a), of_b = packed_symbol(pair->b.text, b);
    bool unknown = of_a == SYMBOL_UNKNOWN || of_b == SYMBOL_UNKNOWN;
    return (AlignStep){a, b, 1,
                       unknown        ? STEP_UNKNOWN
                       : of_a == of_b ? STEP_EQUAL
                                      : STEP_SUBSTITUTION};
}

static size_t trace_steps(const Pair *pair, const Matrix *matrix, uint64_t a, uint64_t b,
                          AlignStep *steps)
{
    size_t count = 0;
    for (size_t row = 0, column = 0; row < matrix->rows || column < matrix->columns;) {
        const uint8_t *move = matrix->moves + (row + column) * matrix->room + row;
        AlignStep step = align_column(pair, a + row, b + column);
        if (*move & INSERT)
            for (step.kind = STEP_INSERTION; *move & INSERT_MORE; move += matrix->room)
                step.length++;
        else if (*move & DELETE)
            for (step.kind = STEP_DELETION; *move & DELETE_MORE; move += matrix->room + 1)
                step.length++;
        row += step.kind == STEP_INSERTION ? 0 : step.length;
        column += step.kind == STEP_DELETION ? 0 : step.length;
        steps[count++] = step;
    }
    return count;
}

bool align(Aligner *aligner, Rectangle rectangle, Error *error)
{
    Matrix matrix = {.rows = rectangle.a_length, .columns = rectangle.b_length};
    size_t size = (matrix.rows + matrix.columns + 1) * sizeof(AlignStep);
    if (!pages_reserve(&aligner->step_memory, size, error) ||
        !fill_matrix(aligner, &matrix, rectangle.a, rectangle.b, error))
        return false;
    aligner->steps = aligner->step_memory.start;
    aligner->step_count =
        trace_steps(aligner->pair, &matrix, rectangle.a, rectangle.b, aligner->step_memory.start);
    return true;
}

void aligner_free(Aligner *aligner)
{
    pages_free(&aligner->work);
    pages_free(&aligner->step_memory);
}
