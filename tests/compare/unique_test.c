/* --unique against its definition. Repeats and short lengths make the index engine search for the
 * longest matches only, while the vector engine always finds them all and then filters. */
#include <stdlib.h>

#include "tests/compare/harness.h"
#include "tests/unit.h"

static unsigned occurrences(const char *text, const char *word, size_t size)
{
    unsigned count = 0;
    for (; count < 2 && (text = memmem(text, strlen(text), word, size)); text++)
        count++;
    return count;
}

/* The record that holds a position, counted from 1 with the records end to end. */
static const char *record_at(const Genome *genome, long *position)
{
    char *const *record = genome->records;
    for (; *position > (long)strlen(*record); record++)
        *position -= (long)strlen(*record);
    return *record;
}

static bool is_unique(const Genome *a, const Genome *b, char *row)
{
    long b_start = strtol(row, &row, 10), a_start = strtol(row + 1, &row, 10);
    long b_end = strtol(row + 1, &row, 10), a_end = strtol(row + 1, &row, 10);
    size_t size = (size_t)(a_end - a_start + 1);
    const char *in_a = record_at(a, &a_start) - 1;
    unsigned count = 0;
    for (int i = 0; i < a->count; i++)
        count += occurrences(a->records[i], in_a + a_start, size);
    long b_low = b_start < b_end ? b_start : b_end;
    const char *in_b = record_at(b, &b_low);
    return count == 1 && occurrences(in_b, in_b + b_low - 1, size) == 1;
}

UNIT_TEST(unique_matches_occur_once_in_each)
{
    size_t kept = 0;
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        Genome a = genome_random(&seed, 1500, NULL), b = genome_random(&seed, 1200, &a);
        Setup setup = setup_default();
        setup.query.min_length = 5 + random_below(&seed, 4U << random_below(&seed, 5));
        char *all = run_compare(&a, &b, setup);
        Buffer expected = {0};
        for (char *rest = all, *row; *(row = strsep(&rest, "\n"));)
            if (is_unique(&a, &b, row)) {
                buffer_add(&expected, row);
                buffer_add(&expected, "\n");
                kept++;
            }
        buffer_add_char(&expected, '\0');
        setup.query.unique = true;
        char *actual = run_compare(&a, &b, setup);
        assert_string_equal(actual, expected.data);
        free(all);
        free(actual);
        free(expected.data);
        genome_free(&a);
        genome_free(&b);
    }
    assert_true(kept > 500);
}

/* Copies of one tandem repeat with scattered substitutions, between stretches of random bases. */
static Genome satellite_genome(uint64_t *seed, const char *unit, unsigned rarity)
{
    Genome genome = {.count = 2};
    for (int i = 0; i < genome.count; i++) {
        char *record = genome.records[i] = random_bases(seed, 5000);
        for (size_t at = 0, period = strlen(unit); at < 5000; at++)
            if (at % 1000 > 100 && random_below(seed, rarity))
                record[at] = unit[at % period];
        record[random_below(seed, 5000)] = 'N';
    }
    return genome;
}

UNIT_TEST(both_searches_agree_in_tandem_repeats)
{
    size_t size = 0;
    for (uint64_t round = 0; round < 12; round++) {
        uint64_t seed = round;
        char *unit = random_bases(&seed, 1 + random_below(&seed, 12));
        unsigned rarity = 20U << round % 6;
        Genome a = satellite_genome(&seed, unit, rarity), b = satellite_genome(&seed, unit, rarity);
        Setup setup = setup_default();
        setup.query.unique = true;
        setup.query.min_length = 12 + random_below(&seed, 70);
        setup.threads = 3;
        char *actual = run_compare(&a, &b, setup);
        setup.query.engine = &engine_vector;
        char *expected = run_compare(&a, &b, setup);
        assert_string_equal(actual, expected);
        size += strlen(expected);
        free(actual);
        free(expected);
        free(unit);
        genome_free(&a);
        genome_free(&b);
    }
    assert_true(size > 5000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unique_matches_occur_once_in_each),
        cmocka_unit_test(both_searches_agree_in_tandem_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
