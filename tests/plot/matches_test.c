/* Results of cmp_mp, read into the terminal's dot grid. */
#include "tests/unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "dots/dot_grid.h"
#include "dots/dot_trace.h"
#include "dots/text_lines.h"

/* Ten positions to a cell: a forward match in cells 0 to 9, a reverse one from [199][50] to
 * [190][59], and half of [255][0]. */
#define HEADER "b,a,3,100,2560,2560,1,1,"
#define PAF                                                                                        \
    "b1\t560\t0\t100\t+\ta\t2560\t0\t100\t100\t100\t255\n"                                         \
    "b2\t2000\t1340\t1440\t-\ta\t2560\t500\t600\t100\t100\t255\tcg:Z:100M\n"                       \
    "b2\t2000\t1995\t2000\t+\ta\t2560\t0\t5\t5\t5\t255\n"
static const char plain[] = HEADER "\n1,1,100,100,100,\n2000,501,1901,600,100,\n2556,1,2560,5,5,\n";

static DotGrid grid, expected;
static Error error;

static bool read_bytes(DotGrid *into, const char *bytes, size_t size)
{
    int fd = memfd_create("result", 0);
    assert_true(file_write_all(fd, bytes, size));
    bool done = dot_grid_read(into, fd, &error);
    assert_int_equal(close(fd), 0);
    return done;
}

static bool read_text(const char *text)
{
    return read_bytes(&grid, text, strlen(text));
}

UNIT_TEST(matches_land_in_their_cells)
{
    assert_true(read_text(plain));
    assert_string_equal(grid.name_a, "a");
    assert_int_equal(grid.matches, 3);
    for (int b = 0; b < DOT_GRID_SIZE; b++) {
        for (int a = 0; a < DOT_GRID_SIZE; a++) {
            bool forward = (a == b && a < 10) || (a == 0 && b == 255);
            bool reverse = a + b == 249 && a >= 50 && a < 60;
            assert_int_equal(grid.strands[b][a], forward * DOT_FORWARD + reverse * DOT_REVERSE);
            assert_int_equal(grid.weight[b][a] > 0, forward || reverse);
        }
    }
    assert_int_equal(grid.weight[255][0], 128);
    assert_int_equal(grid.weight[5][5], 255);
}

UNIT_TEST(every_way_to_save_it_gives_the_same_grid)
{
    char *long_line = must_format(HEADER "\n1,1,100,100,100,%0*d\n2000,501,1901,600,100\n"
                                         "2556,1,2560,5,5",
                                  3 * TEXT_LINE_MAX, 0);
    const char *const forms[] = {
        PAF,
        "\xef\xbb\xbf" PAF,
        long_line,
        HEADER "\n100,100,1,1,100,\n1901,600,2000,501,100,\n2556,1,2560,5,5,\n",
        "\xef\xbb\xbf\"b;\";a;3;100;2560;2560;1;1\r\n1;1;100;100;100;;;\r\n;;;;;;;\r\n"
        "\"2000\";\"501\";\"1901\";\"600\";\"100\"\r\n\r\n2556; 1; 2560; 5; 5\r\n",
        HEADER "\n1,1,100,100,100,\n" HEADER "\n2000,501,1901,600,100,\n2556,1,2560,5,5,\n",
    };
    assert_true(read_bytes(&expected, plain, strlen(plain)));
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_true(read_text(forms[i]));
        assert_memory_equal(grid.strands, expected.strands, sizeof grid.strands);
        assert_memory_equal(grid.weight, expected.weight, sizeof grid.weight);
    }
    free(long_line);
}

UNIT_TEST(a_table_is_read_by_its_column_names)
{
    assert_true(read_bytes(&expected, plain, strlen(plain)));
    assert_true(read_text("length\tb_name\tb_start\tb_end\tnote\ta_name\ta_start\ta_end\n"
                          "100\tb\t1\t100\t\t\"a\"\"1\"\t1\t100\n"
                          "100\tb\t1901\t2000\t\t\"a\"\"1\"\t600\t501\n"
                          "5\tb\t2556\t2560\t\t\"a\"\"1\"\t2556\t2560\n"));
    assert_string_equal(grid.name_a, "a\"1");
    assert_int_equal(grid.strands[255][255], DOT_FORWARD);
    assert_memory_equal(grid.strands, expected.strands, 255 * sizeof grid.strands[0]);
}

UNIT_TEST(errors_name_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"", "holds no match"},
        {"> b\n  1  1  20\n", "name the two FASTA files"},
        {"1,1,100,100,100,,,,\n", "not a result of cmp_mp"},
        {HEADER "\r1,1,100,100,100,\r", "end in CR alone"},
        {HEADER "\n1,1,100", "line 2: expected five"},
        {HEADER "\n\n1,1,1.5e2,100,100,\n", "line 3: expected five"},
        {HEADER "\n1,1,99999999999999999999999,1,1,\n", "line 2: expected five"},
        {HEADER "\n1,1,100,2561,100,\n", "line 2: the match does not lie within A"},
        {HEADER "\n0,1,100,100,100,\n", "line 2: the match does not lie within B"},
        {HEADER "\nb,a,3,100,999,2560,1,1,\n", "line 2: the result of another comparison"},
        {PAF "b1\t560\t0\n", "line 4: expected the 12 columns"},
        {PAF "b1\t561\t0\t9\t+\ta\t2560\t0\t9\t9\t9\t255\n", "line 4: two records are named b1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(read_text(cases[i][0]));
        if (!strstr(error.message, cases[i][1]))
            fail_msg("'%s' lacks '%s'", error.message, cases[i][1]);
    }
}

UNIT_TEST(damage_gives_a_grid_or_a_message)
{
    uint64_t seed = 7;
    for (int round = 0; round < 300; round++) {
        char *text = must_strdup(round % 2 ? plain : PAF);
        size_t size = strlen(text);
        for (int i = 0; i < 2; i++)
            text[random_next(&seed) % size] = "0199,\t\n\"-\xff"[random_next(&seed) % 11];
        *error.message = '\0';
        if (read_bytes(&grid, text, size - (size_t)round % 7))
            assert_in_range(grid.matches, 0, 3);
        else
            assert_non_null(strstr(error.message, "the result"));
        free(text);
    }
}

enum { SIDE = 16 };

static void mark(void *cells, const DotLine *line, int a, int b, double share)
{
    assert_true(a >= 0 && a < SIDE && b >= 0 && b < SIDE && share <= 1 && line->length > 0);
    ((bool *)cells)[b * SIDE + a] = true;
}

UNIT_TEST(a_zoom_marks_exactly_the_bases_in_its_window)
{
    uint64_t seed = 5;
    for (int round = 0; round < 5000; round++) {
        bool cells[SIDE * SIDE] = {0}, naive[SIDE * SIDE] = {0}, any = false;
        uint64_t a = random_next(&seed) % 50, b = random_next(&seed) % 50;
        uint64_t length = 1 + random_next(&seed) % 40;
        DotLine match = {{{a, a + length}, {b, b + length}}, length, round % 2};
        for (uint64_t i = 0; i < length; i++) {
            uint64_t x = a + i - 20, y = (match.reverse ? b + length - 1 - i : b + i) - 30;
            if (x < SIDE && y < SIDE)
                any = naive[y * SIDE + x] = true;
        }
        DotTrace trace = {{{20, 20 + SIDE}, {30, 30 + SIDE}}, SIDE, mark, cells};
        assert_int_equal(dot_trace(&trace, &match), any);
        assert_memory_equal(cells, naive, sizeof cells);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_land_in_their_cells),
        cmocka_unit_test(every_way_to_save_it_gives_the_same_grid),
        cmocka_unit_test(a_table_is_read_by_its_column_names),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
        cmocka_unit_test(damage_gives_a_grid_or_a_message),
        cmocka_unit_test(a_zoom_marks_exactly_the_bases_in_its_window),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
