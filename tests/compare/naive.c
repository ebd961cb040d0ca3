#include "tests/compare/naive.h"

#include <stdlib.h>

/* One record, read on one strand from one shift. X is unknown. */
typedef struct {
    char *symbols;
    long count, unit, shift, offset, length;
    int record;
    bool reverse;
} Reading;

typedef struct {
    long a_low, a_high, b_low, b_high, length, substitutions;
    int b_record;
    bool reverse, a_minus, b_minus;
} Row;

typedef struct {
    const Query *query;
    Row *rows;
    size_t count, room;
} Result;

char naive_translate(const char *codon)
{
    static const char *const table[] = {"A GCT GCC GCA GCG",
                                        "R CGT CGC CGA CGG AGA AGG",
                                        "N AAT AAC",
                                        "D GAT GAC",
                                        "C TGT TGC",
                                        "Q CAA CAG",
                                        "E GAA GAG",
                                        "G GGT GGC GGA GGG",
                                        "H CAT CAC",
                                        "I ATT ATC ATA",
                                        "L TTA TTG CTT CTC CTA CTG",
                                        "K AAA AAG",
                                        "M ATG",
                                        "F TTT TTC",
                                        "P CCT CCC CCA CCG",
                                        "S TCT TCC TCA TCG AGT AGC",
                                        "T ACT ACC ACA ACG",
                                        "W TGG",
                                        "Y TAT TAC",
                                        "V GTT GTC GTA GTG",
                                        "* TAA TAG TGA"};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (memmem(table[i], strlen(table[i]), codon, 3))
            return table[i][0];
    return 'X';
}

static char symbol_of(const char *letters, bool protein, const Query *query)
{
    if (protein)
        return *letters;
    if (query->mode == MODE_NUC)
        return *letters == 'N' ? 'X' : *letters;
    char residue = naive_translate(letters);
    if (query->mode == MODE_AA || residue == 'X' ||
        query->residues >> (residue == '*' ? RESIDUE_STOP : residue - 'A') & 1)
        return residue;
    return (char)(letters[query->mode == MODE_POS2] | 0x20);
}

static int list_readings(const Genome *genome, const Query *query, int side, bool both_strands,
                         Reading *readings)
{
    int count = 0;
    long unit = genome->protein || query->mode == MODE_NUC ? 1 : 3, offset = 0;
    for (int record = 0; record < genome->count; record++) {
        const char *letters = genome->records[record];
        long length = (long)strlen(letters);
        char *mirror = must_strdup(letters);
        for (long i = 0; i < length; i++)
            mirror[i] = complement_of(letters[length - 1 - i]);
        for (int reverse = 0; reverse <= both_strands; reverse++)
            for (long shift = 0; shift < unit; shift++) {
                if (unit == 3 && query->shifts[side] != SHIFT_ALL && query->shifts[side] != shift)
                    continue;
                Reading reading = {must_calloc((size_t)length + 1, 1),
                                   0,
                                   unit,
                                   shift,
                                   offset,
                                   length,
                                   record,
                                   reverse};
                for (long at = shift; at + unit <= length; at += unit)
                    reading.symbols[reading.count++] =
                        symbol_of((reverse ? mirror : letters) + at, genome->protein, query);
                readings[count++] = reading;
            }
        free(mirror);
        offset += length;
    }
    return count;
}

static long lowest_position(const Reading *reading, long from, long to)
{
    return 1 + reading->offset +
           (reading->reverse ? reading->length - reading->shift - to * reading->unit
                             : reading->shift + from * reading->unit);
}

typedef struct {
    const char *a, *b;
    long count;
} Diagonal;

static bool is_equal(Diagonal diagonal, long at)
{
    return diagonal.a[at] == diagonal.b[at] && diagonal.a[at] != 'X';
}

/* How far a match grows from `edge`, the first cell outside it, without reaching `wall`. */
static long extension(Diagonal diagonal, long edge, long step, long wall, const Query *query)
{
    long score = 0, gained = 0, run = 0, identity = query->identity;
    for (long at = edge; identity < IDENTITY_EXACT && at != wall; at += step) {
        if (diagonal.a[at] == 'X' || diagonal.b[at] == 'X')
            break;
        if (is_equal(diagonal, at)) {
            score += IDENTITY_EXACT - identity;
            run++;
        } else if (run >= query->min_length && score < 0) {
            break;
        } else {
            score -= identity;
            run = 0;
        }
        if (score < -5 * identity)
            break;
        if (score >= 0) {
            score = 0;
            gained = labs(at - edge) + 1;
        }
    }
    return gained;
}

static void scan_diagonal(Result *result, const Reading *a, long i, const Reading *b, long j)
{
    Diagonal diagonal = {a->symbols + i, b->symbols + j,
                         a->count - i < b->count - j ? a->count - i : b->count - j};
    for (long from = 0, to, taken = 0; from < diagonal.count; from = to + 1) {
        for (to = from; to < diagonal.count && is_equal(diagonal, to);)
            to++;
        if (to - from < result->query->min_length)
            continue;
        from -= extension(diagonal, from - 1, -1, taken - 1, result->query);
        taken = to += extension(diagonal, to, 1, diagonal.count, result->query);
        Row row = {.a_low = lowest_position(a, i + from, i + to),
                   .b_low = lowest_position(b, j + from, j + to),
                   .length = to - from,
                   .b_record = b->record,
                   .reverse = a->reverse != b->reverse,
                   .a_minus = a->reverse,
                   .b_minus = b->reverse};
        row.a_high = row.a_low + row.length * a->unit - 1;
        row.b_high = row.b_low + row.length * b->unit - 1;
        for (long at = from; at < to; at++)
            row.substitutions += !is_equal(diagonal, at);
        if (result->count == result->room)
            result->rows = must_realloc(result->rows, result->room *= 2, sizeof row);
        result->rows[result->count++] = row;
    }
}

static int compare_rows(const void *first, const void *second)
{
    const Row *p = first, *q = second;
    long differences[] = {p->b_record - q->b_record, p->reverse - q->reverse,
                          p->reverse ? q->b_high - p->b_high : p->b_low - q->b_low,
                          p->a_low - q->a_low, p->a_minus - q->a_minus};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return 0;
}

static bool is_nested(const Result *result, const Row *row)
{
    for (const Row *other = result->rows; other < result->rows + result->count; other++)
        if (other->length > row->length && other->a_low <= row->a_low &&
            other->a_high >= row->a_high && other->b_low <= row->b_low &&
            other->b_high >= row->b_high)
            return true;
    return false;
}

char *naive_compare(const Genome *a, const Genome *b, const Query *query)
{
    Reading of_a[6 * GENOME_RECORDS], of_b[6 * GENOME_RECORDS];
    int a_count = list_readings(a, query, 0, query->mode != MODE_NUC && !a->protein, of_a);
    int b_count = list_readings(b, query, 1, !b->protein, of_b);
    Result result = {query, must_calloc(1, sizeof(Row)), 0, 1};
    for (const Reading *p = of_a; p < of_a + a_count; p++)
        for (const Reading *q = of_b; q < of_b + b_count; q++)
            for (long offset = -q->count; offset < p->count; offset++)
                scan_diagonal(&result, p, offset > 0 ? offset : 0, q, offset < 0 ? -offset : 0);
    qsort(result.rows, result.count, sizeof(Row), compare_rows);
    Buffer text = {0};
    for (const Row *row = result.rows; row < result.rows + result.count; row++) {
        if (query->exclude_nested && is_nested(&result, row))
            continue;
        buffer_add_number(&text, "", row->b_minus ? row->b_high : row->b_low);
        buffer_add_number(&text, ",", row->a_minus ? row->a_high : row->a_low);
        buffer_add_number(&text, ",", row->b_minus ? row->b_low : row->b_high);
        buffer_add_number(&text, ",", row->a_minus ? row->a_low : row->a_high);
        buffer_add_number(&text, ",", row->length);
        if (query->identity != IDENTITY_EXACT)
            buffer_add_number(&text, ",", row->substitutions);
        buffer_add(&text, ",\n");
    }
    buffer_add_char(&text, '\0');
    for (int i = 0; i < a_count + b_count; i++)
        free(i < a_count ? of_a[i].symbols : of_b[i - a_count].symbols);
    free(result.rows);
    return text.data;
}
