#include "compare/refine/edits.h"

/* An unknown symbol may stand for any, so it costs nothing and is not listed. */
enum { SUBSTITUTION_COST = 4, OPEN_COST = 6, GAP_COST = 1, NEVER = 30000 };
_Static_assert(SUBSTITUTION_COST *CHAIN_GAP_LIMIT + 4 * OPEN_COST < NEVER, "costs have 16 bits");

static void begin_edit(Editor *editor, uint64_t a)
{
    const View *view = &editor->style->pair->a;
    Locus locus = view_locus(view, a, 1);
    if (editor->style->format == FORMAT_CSV)
        locus.start += sequence_offset(view->sequence, locus.record);
    buffer_add_number(editor->text, editor->listed ? ";" : "", (int64_t)locus.start + 1);
    editor->listed = true;
}

static void add_letters(Editor *editor, const View *view, uint64_t position, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        buffer_add_char(
            editor->text,
            editor->style->pair->alphabet.letters[packed_symbol(view->text, position + i)]);
}

static bool differ(unsigned a, unsigned b)
{
    return (a != b) & (a != SYMBOL_UNKNOWN) & (b != SYMBOL_UNKNOWN);
}

/* The offset of the next substitution at or after `offset`, or `length`. */
static uint64_t next_substitution(const Pair *pair, uint64_t a, uint64_t b, uint64_t offset,
                                  uint64_t length)
{
    for (; offset < length; offset++) {
        offset += packed_common_after(pair->a.text, a + offset, pair->b.text, b + offset,
                                      length - offset);
        if (differ(packed_symbol(pair->a.text, a + offset),
                   packed_symbol(pair->b.text, b + offset)))
            break;
    }
    return smaller(offset, length);
}

void edits_list_substitutions(Editor *editor, uint64_t a, uint64_t b, uint64_t length)
{
    const Pair *pair = editor->style->pair;
    for (uint64_t i = 0; (i = next_substitution(pair, a, b, i, length)) < length; i++) {
        begin_edit(editor, a + i);
        add_letters(editor, &pair->a, a + i, 1);
        buffer_add_char(editor->text, '>');
        add_letters(editor, &pair->b, b + i, 1);
    }
}

/* Whether stretches of equal length differ so little that no deletion and insertion could pay. */
static bool needs_no_gaps(const Pair *pair, uint64_t a, uint64_t b, uint64_t length)
{
    unsigned cost = 0;
    for (uint64_t i = 0; (i = next_substitution(pair, a, b, i, length)) < length; i++)
        if ((cost += SUBSTITUTION_COST) > 2 * (OPEN_COST + GAP_COST))
            return false;
    return true;
}

/* How the cheapest way on from a cell begins, and whether a gap through the cell goes on. */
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
        Costs aligned =
            *(Costs *)&m.older_best[row + 1] +
            ((a != b) & (a != SYMBOL_UNKNOWN) & (b != SYMBOL_UNKNOWN) & SUBSTITUTION_COST);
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
        *(Moves *)&moves[row] = __builtin_convertvector(move, Moves);
    }
    m.older_best[m.rows + 1] = m.deleting[m.rows + 1] = NEVER;
    shared->best = m.older_best;
    shared->older_best = m.best;
}

static bool fill_matrix(Editor *editor, Matrix *matrix, uint64_t a, uint64_t b, Error *error)
{
    const Pair *pair = editor->style->pair;
    size_t rows = matrix->rows, columns = matrix->columns;
    size_t room = matrix->room = larger(rows, columns) + 1 + LANES;
    if (!pages_reserve(&editor->work, room * (6 * sizeof(int16_t) + rows + columns + 1), error))
        return false;
    int16_t *next = editor->work.start;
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

static void list_moves(Editor *editor, const Matrix *matrix, uint64_t a, uint64_t b)
{
    const Pair *pair = editor->style->pair;
    for (size_t row = 0, column = 0; row < matrix->rows || column < matrix->columns;) {
        const uint8_t *move = matrix->moves + (row + column) * matrix->room + row;
        size_t count = 1;
        if (*move & INSERT) {
            for (; *move & INSERT_MORE; move += matrix->room)
                count++;
            begin_edit(editor, a + row - 1);
            buffer_add(editor->text, "ins");
            add_letters(editor, &pair->b, b + column, count);
            column += count;
        } else if (*move & DELETE) {
            for (; *move & DELETE_MORE; move += matrix->room + 1)
                count++;
            begin_edit(editor, a + row);
            buffer_add(editor->text, "del");
            add_letters(editor, &pair->a, a + row, count);
            row += count;
        } else {
            edits_list_substitutions(editor, a + row++, b + column++, 1);
        }
    }
}

bool edits_list_aligned(Editor *editor, uint64_t a, size_t a_length, uint64_t b, size_t b_length,
                        Error *error)
{
    const Pair *pair = editor->style->pair;
    if (a_length == b_length && needs_no_gaps(pair, a, b, a_length)) {
        edits_list_substitutions(editor, a, b, a_length);
        return true;
    }
    Matrix matrix = {.rows = a_length, .columns = b_length};
    if (!fill_matrix(editor, &matrix, a, b, error))
        return false;
    list_moves(editor, &matrix, a, b);
    return true;
}
