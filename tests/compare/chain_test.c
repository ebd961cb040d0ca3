#include <stdlib.h>

#include "tests/compare/naive.h"
#include "tests/unit.h"

enum {
    B_START,
    A_START,
    B_END,
    A_END,
    LENGTH,
    SUBSTITUTIONS,
    CHAIN,
    A_DISTANCE,
    B_DISTANCE,
    NUMBERS
};

typedef struct {
    long cells[NUMBERS];
    char *edits;
} Link;

static bool next_link(char **rows, Link *link)
{
    if (!*rows || !**rows)
        return false;
    char *line = strsep(rows, "\n");
    for (int i = 0; i < NUMBERS; i++)
        link->cells[i] = strtol(strsep(&line, ","), NULL, 10);
    link->edits = strsep(&line, ",");
    return true;
}

static char other_base(char base, char also_not)
{
    const char *choice = "ACGT";
    while (*choice == base || *choice == also_not)
        choice++;
    return *choice;
}

/* Plants an edit at a[at] that no alignment can move, and returns how many bases of A it used. */
static size_t plant_edit(uint64_t *seed, char *a, size_t at, Buffer *b, Buffer *edits)
{
    unsigned kind = random_below(seed, 3), size = 1 + random_below(seed, 12);
    buffer_add_number(edits, edits->used ? ";" : "", (long)at + (kind != 2));
    if (kind == 0) {
        buffer_add_char(edits, a[at]);
        buffer_add_char(edits, '>');
    } else {
        buffer_add(edits, kind == 1 ? "del" : "ins");
    }
    for (unsigned i = 0; i < (kind ? size : 1); i++) {
        if (kind == 1)
            a[at + i] = other_base(a[at - 1], a[at + size]);
        char base = kind == 1 ? a[at + i] : other_base(a[at], a[at - 1]);
        buffer_add_char(edits, base);
        if (kind != 1)
            buffer_add_char(b, base);
    }
    return kind == 0 ? 1 : kind == 1 ? size : 0;
}

static void reverse_complement(char *bases)
{
    char *copy = must_strdup(bases);
    for (size_t i = 0, length = strlen(copy); i < length; i++)
        bases[i] = complement_of(copy[length - 1 - i]);
    free(copy);
}

UNIT_TEST(planted_edits_are_listed_exactly)
{
    for (uint64_t round = 0; round < 20; round++) {
        enum { SIZE = 20000 };
        uint64_t seed = round;
        char *a = random_bases(&seed, SIZE);
        Buffer b = {0}, planted = {0}, listed = {0};
        for (size_t at = 0, next = 100; at < SIZE;) {
            if (at == next && at < SIZE - 100) {
                at += plant_edit(&seed, a, at, &b, &planted);
                next = at + 40 + random_below(&seed, 400);
            }
            buffer_add_char(&b, a[at++]);
        }
        buffer_add_char(&b, '\0');
        buffer_add_char(&planted, '\0');
        if (round % 2)
            reverse_complement(b.data);
        Setup setup = setup_default();
        setup.query.min_length = 28; /* too long to match by chance */
        setup.query.chain_gap = 30;
        setup.query.identity = round % 4 < 2 ? IDENTITY_EXACT : 9700;
        char *rows = run_compare(&(Genome){{a}, 1, false}, &(Genome){{b.data}, 1, false}, setup);
        Link link;
        for (char *rest = rows; next_link(&rest, &link);) {
            assert_int_equal(link.cells[CHAIN], 1);
            buffer_add(&listed, listed.used && *link.edits ? ";" : "");
            buffer_add(&listed, link.edits);
        }
        buffer_add_char(&listed, '\0');
        assert_string_equal(listed.data, planted.data);
        free(rows);
        free(a);
        free(b.data);
        free(planted.data);
        free(listed.data);
    }
}

/* B is A with a substitution in every block, and in most a stretch that is replaced, inverted or
 * unknown. A has copies of a repeat that differ from each other. */
UNIT_TEST(rearrangements_and_repeats_add_no_substitutions)
{
    enum {
        BLOCK = 3000,
        BLOCKS = 24,
        SIZE = BLOCK * BLOCKS,
        REPEAT = 600,
        MARK = 300,
        PART = 1500
    };
    for (uint64_t round = 0; round < 10; round++) {
        uint64_t seed = round;
        char *a = random_bases(&seed, SIZE);
        for (size_t block = BLOCK; block < SIZE; block += BLOCK)
            for (size_t i = 0; i < REPEAT; i++)
                a[block + i] = random_below(&seed, 60) ? a[i] : a[block + i];
        Buffer b = {0};
        for (size_t block = 0; block < BLOCKS; block++) {
            char *copy = must_format("%.*s", BLOCK, a + block * BLOCK);
            copy[MARK] = other_base(copy[MARK], 0);
            size_t size = 30 + random_below(&seed, 800), new_size = 30 + random_below(&seed, 800);
            char *part = block % 4 == 1 ? random_bases(&seed, new_size)
                                        : must_format("%.*s", (int)size, copy + PART);
            if (block % 4 == 2)
                reverse_complement(part);
            if (block % 4 == 3)
                part[size / 2] = '\0', memset(part, 'N', size / 2);
            char *changed = must_format("%.*s%s%s", PART, copy, part, copy + PART + size);
            buffer_add(&b, changed);
            free(changed);
            free(part);
            free(copy);
        }
        buffer_add_char(&b, '\0');
        Setup setup = setup_default();
        setup.query.chain_gap = 1000;
        char *rows = run_compare(&(Genome){{a}, 1, false}, &(Genome){{b.data}, 1, false}, setup);
        unsigned found = 0;
        Link link;
        for (char *rest = rows; next_link(&rest, &link);)
            for (char *edit; (edit = strsep(&link.edits, ";")) && *edit; found++)
                if (strtol(edit, NULL, 10) % BLOCK != MARK + 1)
                    fail_msg("round %d invents %s", (int)round, edit);
        assert_int_equal(found, BLOCKS);
        free(rows);
        free(a);
        free(b.data);
    }
}

/* A from just after `from` to `to`, counted from 1, with the edits made. */
static char *apply_edits(const char *a, long from, long to, char *edits)
{
    Buffer out = {0};
    for (char *edit; (edit = strsep(&edits, ";")) && *edit;) {
        long position = strtol(edit, &edit, 10);
        if (position - (*edit != 'i') >= to)
            break; /* beyond the chain's end */
        for (; from < position - (*edit != 'i'); from++)
            buffer_add_char(&out, a[from]);
        if (*edit == 'i') {
            buffer_add(&out, edit + 3);
        } else if (*edit == 'd') {
            assert_memory_equal(a + from, edit + 3, strlen(edit + 3));
            from += (long)strlen(edit + 3);
        } else {
            assert_int_equal(a[from++], edit[0]);
            buffer_add(&out, edit + 2);
        }
    }
    for (; from < to; from++)
        buffer_add_char(&out, a[from]);
    buffer_add_char(&out, '\0');
    return out.data;
}

static bool has_unknown(const char *bases, long from, long to)
{
    from = from > 6 ? from - 6 : 0;
    return memchr(bases + from, 'N', strnlen(bases + from, (size_t)(to + 6 - from)));
}

static unsigned links_applied;

static void check_link(const char *a, const char *b, const long *before, Link link, long gap,
                       long covered)
{
    long step = link.cells[B_START] < link.cells[B_END] ? 1 : -1;
    assert_int_equal(link.cells[A_DISTANCE], link.cells[A_START] - before[A_END] - 1);
    assert_int_equal(link.cells[B_DISTANCE], (link.cells[B_START] - before[B_END]) * step - 1);
    assert_true(link.cells[A_DISTANCE] <= gap && link.cells[B_DISTANCE] <= gap);
    assert_true(labs(link.cells[A_DISTANCE] - link.cells[B_DISTANCE]) <= gap);
    /* Short chains carry no edits, later ones may lack some, and a gap with N has no length. */
    long b_low = step > 0 ? before[B_END] : link.cells[B_END];
    if (link.cells[CHAIN] > 1 || covered < 65 || has_unknown(a, before[A_END], link.cells[A_END]) ||
        has_unknown(b, b_low, b_low + labs(link.cells[B_END] - before[B_END])))
        return;
    links_applied++;
    char *edited = apply_edits(a, before[A_END], link.cells[A_END], link.edits);
    assert_int_equal(strlen(edited), (link.cells[B_END] - before[B_END]) * step);
    for (long i = 0; edited[i]; i++) {
        char base = b[before[B_END] - 1 + (i + 1) * step];
        assert_int_equal(edited[i], step > 0 ? base : complement_of(base));
    }
    free(edited);
}

static char *joined(const Genome *genome)
{
    Buffer all = {0};
    for (int i = 0; i < genome->count; i++)
        buffer_add(&all, genome->records[i]);
    buffer_add_char(&all, '\0');
    return all.data;
}

/* The same for the same matches in any order. */
static uint64_t fingerprint(const char *rows)
{
    uint64_t sum = 0;
    for (; *rows; rows += strcspn(rows, "\n") + 1) {
        uint64_t hash = 0;
        for (int commas = 0; commas <= LENGTH; commas += *rows++ == ',')
            hash = (hash + (uint64_t)*rows) * HASH_FACTOR;
        sum += random_next(&hash);
    }
    return sum;
}

UNIT_TEST(chains_hold_each_match_once_and_the_best_turns_a_into_b)
{
    unsigned links = 0;
    for (uint64_t round = 0; round < 250; round++) {
        uint64_t seed = round;
        Genome a = genome_random(&seed, 600, NULL), b = genome_random(&seed, 500, &a);
        Setup setup = setup_default();
        setup.query.mode = round % 3 ? MODE_NUC : (CompareMode)(1 + random_below(&seed, 3));
        setup.query.min_length = 6 + random_below(&seed, 10);
        setup.query.identity = round % 4 ? IDENTITY_EXACT : 8000;
        char *expected = naive_compare(&a, &b, &setup.query);
        setup.query.chain_gap = (int)random_below(&seed, 60);
        char *rows = run_compare(&a, &b, setup), *a_bases = joined(&a), *b_bases = joined(&b);
        assert_int_equal(fingerprint(rows), fingerprint(expected));
        Link link, before = {0};
        long covered = 0;
        for (char *rest = rows; setup.query.mode == MODE_NUC && next_link(&rest, &link);
             before = link)
            if (link.cells[CHAIN] == before.cells[CHAIN]) {
                check_link(a_bases, b_bases, before.cells, link, setup.query.chain_gap,
                           covered += link.cells[LENGTH]);
                links++;
            }
        free(rows);
        free(expected);
        free(a_bases);
        free(b_bases);
        genome_free(&a);
        genome_free(&b);
    }
    assert_true(links > 200);
    assert_true(links_applied > 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(planted_edits_are_listed_exactly),
        cmocka_unit_test(rearrangements_and_repeats_add_no_substitutions),
        cmocka_unit_test(chains_hold_each_match_once_and_the_best_turns_a_into_b),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
