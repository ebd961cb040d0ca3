/* The small parsers and formatters that the monitor rests on. */
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/cpuset.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/packed_numbers.h"
#include "base/text.h"
#include "model/job_output.h"
#include "session/progress_lines.h"
#include "tests/unit.h"

UNIT_TEST(packed_numbers_come_back_exactly)
{
    static const double awkward[] = {NAN,      NAN,    -0.0, 0,     -1,
                                     INFINITY, 0x1p53, 1e30, 1e-30, 0.1 + 0.2};
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        double values[70], back[COUNT_OF(values)];
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            uint64_t choice = random_next(&seed), digits = random_next(&seed) >> choice % 64;
            values[i] = round < (int)COUNT_OF(awkward) ? awkward[round]
                        : choice >> 62 ? (double)digits / pow(10, (double)(choice % 9))
                                       : awkward[choice % COUNT_OF(awkward)];
        }
        char packed[PACKED_SIZE_MAX(sizeof values)];
        assert_in_range(numbers_pack(packed, values, sizeof values), 1, sizeof packed);
        numbers_unpack(packed, back, sizeof back);
        assert_memory_equal(values, back, sizeof values);
    }
    char packed[PACKED_SIZE_MAX(4 * sizeof(double))];
    assert_int_equal(numbers_pack(packed, (double[]){NAN, NAN, 7, 0.29}, 4 * sizeof(double)), 4);
}

UNIT_TEST(cpu_lists_survive_a_round_trip)
{
    static char text[CPUSET_TEXT_MAX];
    uint64_t seed = 1;
    for (int round = 0; round < 20; round++) {
        CpuSet set = {0}, parsed;
        for (int cpu = 0; cpu < CPU_LIMIT; cpu++)
            if (random_next(&seed) % 19 < (uint64_t)round)
                cpuset_add(&set, cpu);
        assert_true(cpuset_parse(&parsed, cpuset_format(&set, text, sizeof text)));
        assert_true(cpuset_equal(&set, &parsed));
    }
    const char *bad[] = {"3-1", "8192", "1;2", "-1", "1-", "a"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(cpuset_parse(&(CpuSet){0}, bad[i]));
}

UNIT_TEST(numbers_are_written_as_printf_would)
{
    uint64_t seed = 2;
    char ours[NUMBER_TEXT_MAX + 1], theirs[64];
    for (int i = 0; i < 20000; i++) {
        uint64_t whole = random_next(&seed) >> (i % 64);
        *number_write(ours, whole) = '\0';
        assert_string_equal(ours, text_format(theirs, sizeof theirs, "%ju", (uintmax_t)whole));
        double real = ((double)(whole % 1000000000) + 0.25) / (i % 2 ? 1000 : -1000);
        *number_write_fixed(ours, real, 3) = '\0';
        assert_near(strtod(ours, NULL), real, 0.00026);
    }
    assert_ptr_equal(number_write_fixed(ours, __builtin_nan(""), 2), ours);
}

UNIT_TEST(escape_sequences_become_text)
{
    char text[32];
    assert_non_null(setlocale(LC_CTYPE, "C"));
    assert_string_equal(text_printable(text, sizeof text, "\033[2J\x7f\x9b."), "^[[2J^??.");
    assert_string_equal(text_printable(text, 3, "a\033"), "a");
}

UNIT_TEST(job_output_is_kept_as_a_terminal_would_show_it)
{
    JobOutput *output = must_calloc(1, sizeof *output);
    const char text[] = "one\r\n\n10%\r20%\na\tb";
    job_output_add(output, text, strlen(text));
    const char *latest_first[] = {"a       b", "20%", "", "one"};
    for (int age = 0; age < 4; age++)
        assert_string_equal(job_output_line(output, age), latest_first[age]);
    assert_null(job_output_line(output, 4));
    for (int i = 0; i < OUTPUT_LINES * OUTPUT_LINE_MAX; i++)
        job_output_add(output, i % 7 ? "x" : "\t", 1);
    assert_int_equal(strlen(job_output_line(output, OUTPUT_LINES - 1)), OUTPUT_LINE_MAX - 1);
    assert_null(job_output_line(output, OUTPUT_LINES));
    char flood[8 * OUTPUT_LINES * 3] = "";
    for (int line = 1; line <= 3 * OUTPUT_LINES; line++)
        text_append(flood, sizeof flood, "%d\n", line);
    job_output_add(output, flood, strlen(flood));
    assert_string_equal(job_output_line(output, 0), "3000");
    assert_string_equal(job_output_line(output, OUTPUT_LINES - 1), "2001");
    free(output);
}

UNIT_TEST(progress_lines_may_come_in_pieces_among_rubbish)
{
    ProgressLines progress = {0};
    const char *pieces[] = {"1 ", "4\r\n", "3 0\nnan 1\n-1 2\n1 2 3\n\n", "3 4"};
    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        progress_lines_add(&progress, pieces[i], strlen(pieces[i]));
    assert_near(progress.pct, 25, 0);
    for (int i = 0; i < 100; i++)
        progress_lines_add(&progress, " ", 1);
    progress_lines_add(&progress, "\n", 1);
    assert_near(progress.pct, 25, 0);
    progress_lines_add(&progress, "9 4\n", 4);
    assert_near(progress.pct, 100, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_numbers_come_back_exactly),
        cmocka_unit_test(cpu_lists_survive_a_round_trip),
        cmocka_unit_test(numbers_are_written_as_printf_would),
        cmocka_unit_test(escape_sequences_become_text),
        cmocka_unit_test(job_output_is_kept_as_a_terminal_would_show_it),
        cmocka_unit_test(progress_lines_may_come_in_pieces_among_rubbish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
