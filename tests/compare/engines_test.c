/* Every engine, instruction set and thread count against the naive finder. COMPARE_ROUNDS=N runs N
 * times as many cases. */
#include <stdlib.h>

#include "compare/search/seed_index.h"
#include "tests/compare/naive.h"
#include "tests/unit.h"

static unsigned anchor_plans;

/* The index engine, with any plan that is valid. Its own would be much the same on small inputs. */
static bool prepare_any_plan(MatchSearch *search, Pool *pool, Error *error)
{
    uint64_t seed = search->x.length * search->y.length;
    unsigned min_length = search->query->min_length;
    unsigned longest = (unsigned)smaller(min_length, SEED_BITS_LIMIT / search->x.bits);
    SeedPlan plan = {longest - random_below(&seed, longest - 3), 1, 1, 0};
    unsigned stride = (unsigned)smaller(min_length - plan.length + 1, SEED_STRIDE_LIMIT);
    if (search->x.bits == BASE_BITS && plan.length > ANCHOR_CONTEXT &&
        stride >= ANCHOR_WINDOW_LEAST && random_below(&seed, 4)) {
        unsigned widest = (unsigned)smaller(stride, ANCHOR_WINDOW_LIMIT);
        plan.window =
            widest - random_below(&seed, 2) * random_below(&seed, widest - ANCHOR_WINDOW_LEAST);
        anchor_plans++;
    } else {
        while ((plan.x_step + 1) * (plan.x_step + 2) <= stride)
            plan.y_step = ++plan.x_step + 1;
    }
    return seed_index_build(search, plan, pool, error);
}

static Engine engine_any_plan;
static const Engine *const engines[] = {&engine_index, &engine_any_plan, &engine_vector,
                                        &engine_byte};

static unsigned rounds(unsigned usual)
{
    const char *text = getenv("COMPARE_ROUNDS");
    long long factor;
    return usual * (text && number_parse(text, 1, 100000, &factor) ? (unsigned)factor : 1);
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

static void expect_rows(const char *actual, const char *expected, unsigned round, size_t engine)
{
    size_t line = 0;
    for (size_t at = 0; actual[at] || expected[at]; at++) {
        if (actual[at] != expected[at])
            fail_msg("round %u, engine %zu: got\n%.100s\nnot\n%.100s", round, engine, actual + line,
                     expected + line);
        line = actual[at] == '\n' ? at + 1 : line;
    }
}

static void translate_genome(Genome *genome)
{
    for (int i = 0; i < genome->count; i++) {
        char *letters = genome->records[i];
        size_t count = strlen(letters) / 3;
        for (size_t j = 0; j < count; j++)
            letters[j] = naive_translate(letters + 3 * j);
        letters[count] = '\0';
    }
    /* Enough of a letter that only proteins have. */
    char **last = &genome->records[genome->count - 1], *old = *last;
    *last = must_format("%sLEFLIPEQLEFLIPEQLEFLIPEQLEFLIPEQLEFLIPEQ", old);
    free(old);
    genome->protein = true;
}

typedef void Vary(uint64_t *seed, Query *query, Genome *a, Genome *b);

static void check_rounds(uint64_t first_seed, unsigned count, unsigned length, Vary *vary)
{
    size_t matches = 0;
    for (unsigned round = 0; round < rounds(count); round++) {
        uint64_t seed = first_seed << 32 | round;
        Genome a = genome_random(&seed, 1 + random_below(&seed, length), NULL);
        Genome b = genome_random(&seed, 1 + random_below(&seed, length), &a);
        Setup setup = setup_default();
        setup.query.min_length = 4 + random_below(&seed, 4U << random_below(&seed, 5));
        vary(&seed, &setup.query, &a, &b);
        char *expected = naive_compare(&a, &b, &setup.query);
        matches += count_lines(expected);
        for (size_t i = 0; i < COUNT_OF(engines); i++) {
            setup.query.engine = engines[i];
            setup.query.kernels = random_kernels(&seed);
            setup.query.passes = 1 + !random_below(&seed, 8);
            setup.threads = 1 + random_below(&seed, 5);
            setup.memory_matches = random_below(&seed, 2) ? STORE_MEMORY_MATCHES : 500;
            char *actual = run_compare(&a, &b, setup);
            expect_rows(actual, expected, round, i);
            free(actual);
        }
        free(expected);
        genome_free(&a);
        genome_free(&b);
    }
    assert_true(matches > 10 * count);
}

static void vary_nothing(uint64_t *seed, Query *query, Genome *a, Genome *b)
{
    (void)seed, (void)query, (void)a, (void)b;
}

static void vary_length(uint64_t *seed, Query *query, Genome *a, Genome *b)
{
    (void)a, (void)b;
    query->min_length = 10 + random_below(seed, 8U << random_below(seed, 9));
}

static void vary_mode(uint64_t *seed, Query *query, Genome *a, Genome *b)
{
    static const char *const residues[] = {"M*R", "k", "FLSYCWP", "ACDEFGHIKLMNPQRSTVWY*"};
    query->mode = (CompareMode)random_below(seed, 4);
    query->min_length = 4 + query->min_length / 3;
    if (query->mode != MODE_NUC && !random_below(seed, 3))
        for (int side = 0; side < 2; side++)
            query->shifts[side] = (int)random_below(seed, 3);
    if (query->mode >= MODE_POS1 && random_below(seed, 2))
        assert_true(alphabet_parse_residues(residues[random_below(seed, 4)], &query->residues));
    for (int side = 0; side < 2 && query->mode == MODE_AA; side++)
        if (!random_below(seed, 3))
            translate_genome(side ? b : a);
}

static void vary_identity(uint64_t *seed, Query *query, Genome *a, Genome *b)
{
    vary_mode(seed, query, a, b);
    query->identity = 5000 + random_below(seed, 5000);
}

static void vary_nesting(uint64_t *seed, Query *query, Genome *a, Genome *b)
{
    (random_below(seed, 4) ? vary_mode : vary_identity)(seed, query, a, b);
    query->exclude_nested = true;
}

UNIT_TEST(exact_matches)
{
    check_rounds(1, 100, 500, vary_nothing);
}

UNIT_TEST(long_matches_and_repeats_across_tiles)
{
    check_rounds(2, 8, 7000, vary_length);
}

UNIT_TEST(codon_modes_and_proteins)
{
    check_rounds(3, 80, 600, vary_mode);
}

UNIT_TEST(inexact_matches)
{
    check_rounds(4, 80, 500, vary_identity);
}

UNIT_TEST(nested_matches)
{
    check_rounds(5, 50, 400, vary_nesting);
}

/* Too large for the naive finder: the index engine's tiles, and its table of crowded seeds. */
UNIT_TEST(index_agrees_with_vector_on_repeat_rich_genomes)
{
    for (unsigned round = 0; round < rounds(3); round++) {
        uint64_t seed = round;
        Genome a = genome_random(&seed, 40000, NULL), b = genome_random(&seed, 150000, &a);
        Setup setup = setup_default();
        setup.query.min_length = 16 + random_below(&seed, 40);
        setup.threads = 3;
        char *actual = run_compare(&a, &b, setup);
        setup.query.engine = &engine_vector;
        char *expected = run_compare(&a, &b, setup);
        assert_true(*expected);
        expect_rows(actual, expected, round, 0);
        free(actual);
        free(expected);
        genome_free(&a);
        genome_free(&b);
    }
}

UNIT_TEST(anchors_agree_with_vector_in_every_shard)
{
    anchor_plans = 0;
    for (unsigned round = 0; round < rounds(12); round++) {
        uint64_t seed = UINT64_C(6) << 32 | round;
        Genome a = genome_random(&seed, 20000, NULL), b = genome_random(&seed, 20000, &a);
        Setup setup = setup_default();
        setup.query.min_length = 30 + random_below(&seed, 120);
        setup.query.shard_count = 1 + round % 3;
        setup.query.shard = random_below(&seed, setup.query.shard_count);
        setup.query.kernels = random_kernels(&seed);
        setup.query.engine = &engine_any_plan;
        char *actual = run_compare(&a, &b, setup);
        setup.query.engine = &engine_vector;
        char *expected = run_compare(&a, &b, setup);
        expect_rows(actual, expected, round, 1);
        free(actual);
        free(expected);
        genome_free(&a);
        genome_free(&b);
    }
    assert_true(anchor_plans > 3);
}

/* Stretches of one tandem repeat, of which some are perfect and the others mutated. */
static void fill_with_repeat(uint64_t *seed, Genome *genome, const char *unit, unsigned length)
{
    char **record = &genome->records[genome->count - 1];
    free(*record);
    *record = random_bases(seed, length);
    for (unsigned at = 0, rarity = 0, period = (unsigned)strlen(unit); at < length; at++) {
        if (!at || !random_below(seed, 1500))
            rarity = random_below(seed, 2) ? 20 + random_below(seed, 60) : UINT32_MAX;
        if (random_below(seed, rarity))
            (*record)[at] = random_below(seed, 5000) ? unit[at % period] : 'N';
    }
}

static void vary_tandem_repeats(uint64_t *seed, Query *query, Genome *a, Genome *b)
{
    char *unit = random_bases(seed, 1 + random_below(seed, 20));
    fill_with_repeat(seed, a, unit, 1500 + random_below(seed, 1500));
    fill_with_repeat(seed, b, unit, 1500 + random_below(seed, 1500));
    free(unit);
    query->min_length = 12 + random_below(seed, 20);
    query->identity = 7000 + random_below(seed, 2500);
}

UNIT_TEST(inexact_matches_of_tandem_repeats)
{
    check_rounds(7, 8, 10, vary_tandem_repeats);
}

static int compare_matches(const void *first, const void *second)
{
    return match_before(second, first) - match_before(first, second);
}

/* Clusters far apart make keys that tie. */
UNIT_TEST(matches_sort_whatever_their_spread)
{
    for (uint64_t round = 0, seed = 0; round < 200; round++) {
        size_t count = random_below(&seed, 2U << random_below(&seed, 13));
        unsigned far[2] = {random_below(&seed, 62), random_below(&seed, 61)};
        unsigned near[2] = {1U << random_below(&seed, 12), 1U << random_below(&seed, 12)};
        Match *from = must_calloc(3 * count + 1, sizeof *from), *to = from + count;
        Match *expected = to + count;
        for (size_t i = 0; i < count; i++) {
            uint64_t b =
                ((uint64_t)random_below(&seed, 4) << far[0]) + random_below(&seed, near[0]);
            uint64_t a =
                ((uint64_t)random_below(&seed, 4) << far[1]) + random_below(&seed, near[1]);
            expected[i] = from[i] = (Match){b, a, (uint32_t)(a + b), 0};
        }
        qsort(expected, count, sizeof *expected, compare_matches);
        match_sort(from, to, count);
        assert_memory_equal(to, expected, count * sizeof *to);
        free(from);
    }
}

int main(void)
{
    engine_any_plan = engine_index;
    engine_any_plan.prepare = prepare_any_plan;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_matches),
        cmocka_unit_test(long_matches_and_repeats_across_tiles),
        cmocka_unit_test(codon_modes_and_proteins),
        cmocka_unit_test(inexact_matches),
        cmocka_unit_test(inexact_matches_of_tandem_repeats),
        cmocka_unit_test(nested_matches),
        cmocka_unit_test(index_agrees_with_vector_on_repeat_rich_genomes),
        cmocka_unit_test(anchors_agree_with_vector_in_every_shard),
        cmocka_unit_test(matches_sort_whatever_their_spread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
