/* The order and orientation that the contigs of a draft get. */
#include "tests/unit.h"

#include <stdio.h>
#include <string.h>

#include "dots/draft_layout.h"

enum { GENOME = 1000000, CONTIGS = 50, CONTIG = GENOME / CONTIGS };

static FILE *paf;
static bool draft_is_a;
static MatchReader reader;
static DraftLayout layout;

static void start(bool as_a)
{
    paf = tmpfile();
    assert_non_null(paf);
    draft_is_a = as_a;
}

/* A match between `at` in a contig and `place` in the genome. */
static void add_match(int contig, int at, bool reverse, int place, int length)
{
    char sides[2][64];
    snprintf(sides[0], sizeof sides[0], "%d\t%d\t%d\t%d", contig, CONTIG, at, at + length);
    snprintf(sides[1], sizeof sides[1], "genome\t%d\t%d\t%d", GENOME, place, place + length);
    fprintf(paf, "%s\t%c\t%s\t%d\t%d\t255\n", sides[draft_is_a], "+-"[reverse], sides[!draft_is_a],
            length, length);
}

static const ContigList *lay_out(void)
{
    Error error;
    rewind(paf);
    reader = (MatchReader){0};
    if (!match_reader_open(&reader, paf, "paf", &error) ||
        !draft_lay_out(&layout, &reader, false, &error))
        fail_msg("%s", error.message);
    assert_int_equal(layout.side, draft_is_a ? INPUT_A : INPUT_B);
    return &reader.info.contigs[layout.side];
}

static void finish(void)
{
    match_reader_close(&reader);
    fclose(paf);
}

static void expect_diagonal(void *context __attribute__((unused)), const DotLine *line)
{
    if (line->length == 100)
        assert_true(!line->reverse && line->on[INPUT_A].from == line->on[INPUT_B].from);
}

/* As against a distant strain: the true matches are short, and a repeat's are far longer. */
UNIT_TEST(a_shuffled_draft_is_one_diagonal_despite_repeats)
{
    uint64_t seed = 3;
    for (int round = 0; round < 10; round++) {
        start(round % 2);
        for (int contig = 0; contig < CONTIGS; contig++) {
            int place = (contig * 17 + round) % CONTIGS * CONTIG;
            bool reverse = random_next(&seed) % 2;
            for (int copy = 0; copy < 40; copy++)
                add_match(contig, 5000, copy % 2, (int)(random_next(&seed) % (GENOME - 3000)),
                          3000);
            for (int at = 0; at < CONTIG; at += 500)
                add_match(contig, reverse ? CONTIG - at - 100 : at, reverse, place + at, 100);
        }
        lay_out();
        assert_int_equal(layout.placed, CONTIGS);
        assert_true(match_reader_each_line(&reader, expect_diagonal, NULL, &(Error){{0}}));
        finish();
    }
}

UNIT_TEST(chance_matches_move_nothing)
{
    start(false);
    for (int contig = 0; contig < CONTIGS; contig++)
        add_match(contig, 0, true, GENOME - (contig + 1) * CONTIG, 22);
    lay_out();
    assert_false(layout.rearranged);
    finish();
}

UNIT_TEST(contigs_without_a_match_come_last)
{
    start(false);
    fprintf(paf, "none\t700\n");
    add_match(1, 0, true, 500000, CONTIG);
    add_match(2, 0, false, 1000, CONTIG);
    Contig *const *contigs = lay_out()->items;
    assert_int_equal(contigs[2]->start, 0);
    assert_int_equal(contigs[1]->start, CONTIG);
    assert_int_equal(contigs[0]->start, 2 * CONTIG);
    assert_true(layout.placed == 2 && layout.flipped == 1 && contigs[1]->flipped);
    finish();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shuffled_draft_is_one_diagonal_despite_repeats),
        cmocka_unit_test(chance_matches_move_nothing),
        cmocka_unit_test(contigs_without_a_match_come_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
