#include "compare/edits.h"

/* An unknown symbol may stand for any, so it costs nothing and is not listed. */
enum { SUBSTITUTION_COST = 4, OPEN_COST = 6, GAP_COST = 1, NEVER = 1 << 24 };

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

typedef struct {
    size_t rows, columns; /* symbols of A and B */
    int32_t *best, *deleting;
    uint8_t *b_symbols, *moves;
} Matrix;

/* Gotoh's algorithm, from the far corner, so that the moves read forward. */
static void fill_row(const Matrix *matrix, size_t row, unsigned a_symbol)
{
    int32_t *restrict best = matrix->best, *restrict deleting = matrix->deleting;
    uint8_t *restrict moves = matrix->moves + row * (matrix->columns + 1);
    int32_t diagonal = row == matrix->rows ? 0 : NEVER, right = NEVER, inserting = NEVER;
    for (size_t column = matrix->columns + 1; column-- > 0;) {
        int32_t delete_anew = best[column] + OPEN_COST, insert_anew = right + OPEN_COST;
        unsigned move = (deleting[column] <= delete_anew) * DELETE_MORE |
                        (inserting <= insert_anew) * INSERT_MORE;
        int32_t deletion =
            GAP_COST + (deleting[column] < delete_anew ? deleting[column] : delete_anew);
        inserting = GAP_COST + (inserting < insert_anew ? inserting : insert_anew);
        int32_t aligned =
            diagonal + differ(a_symbol, matrix->b_symbols[column]) * SUBSTITUTION_COST;
        int32_t other = deletion < aligned ? deletion : aligned;
        moves[column] =
            (uint8_t)(move | (deletion < aligned) * DELETE | (inserting < other) * INSERT);
        diagonal = best[column];
        deleting[column] = deletion;
        best[column] = right = inserting < other ? inserting : other;
    }
}

static void list_moves(Editor *editor, const Matrix *matrix, uint64_t a, uint64_t b)
{
    const Pair *pair = editor->style->pair;
    size_t width = matrix->columns + 1;
    for (size_t row = 0, column = 0; row < matrix->rows || column < matrix->columns;) {
        const uint8_t *move = matrix->moves + row * width + column;
        size_t count = 1;
        if (*move & INSERT) {
            for (; *move & INSERT_MORE; move++)
                count++;
            begin_edit(editor, a + row - 1);
            buffer_add(editor->text, "ins");
            add_letters(editor, &pair->b, b + column, count);
            column += count;
        } else if (*move & DELETE) {
            for (; *move & DELETE_MORE; move += width)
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
    size_t width = b_length + 1;
    if (!pages_reserve(&editor->work, width * (2 * sizeof(int32_t) + 1 + a_length + 1), error))
        return false;
    Matrix matrix = {a_length, b_length, .best = editor->work.start};
    matrix.deleting = matrix.best + width;
    matrix.b_symbols = (uint8_t *)(matrix.deleting + width);
    matrix.moves = matrix.b_symbols + width;
    for (size_t column = 0; column < width; column++) {
        matrix.best[column] = matrix.deleting[column] = NEVER;
        matrix.b_symbols[column] =
            column < b_length ? (uint8_t)packed_symbol(pair->b.text, b + column) : SYMBOL_UNKNOWN;
    }
    for (size_t row = a_length + 1; row-- > 0;)
        fill_row(&matrix, row, packed_symbol(pair->a.text, a + row));
    list_moves(editor, &matrix, a, b);
    return true;
}
