/* cmocka, after the headers that it expects. */
#pragma once

#include <regex.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#define UNIT_TEST(name) static void name(void **state __attribute__((unused)))

/* Weak, so that all the files of a test program share it. */
__attribute__((weak)) bool unit_test_skipped;

/* If EXPECTED_SKIPS is set, only the reasons that match that regular expression are allowed. */
static inline bool skip_is_expected(const char *reason)
{
    const char *pattern = getenv("EXPECTED_SKIPS");
    if (!pattern)
        return true;
    regex_t regex;
    assert_int_equal(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB), 0);
    bool expected = regexec(&regex, reason, 0, NULL, 0) == 0;
    regfree(&regex);
    return expected;
}

/* Ends this test. The program goes on to the others, and shows as skipped unless one fails. */
#define skip_because(reason)                                                                       \
    do {                                                                                           \
        if (!skip_is_expected(reason))                                                             \
            fail_msg("unexpected skip: %s", reason);                                               \
        print_message("SKIP: %s\n", reason);                                                       \
        unit_test_skipped = true;                                                                  \
        _skip(__FILE__, __LINE__);                                                                 \
    } while (0)
#undef skip
#define skip() skip_because("no reason given")

/* cmocka's own returns 0 after a skip, which Automake would show as PASS. */
enum { EXIT_SKIPPED = 77 };
#undef cmocka_run_group_tests
#define cmocka_run_group_tests(tests, setup, teardown)                                             \
    (cmocka_run_group_tests_name(#tests, tests, setup, teardown) ? EXIT_FAILURE                    \
     : unit_test_skipped                                         ? EXIT_SKIPPED                    \
                                                                 : EXIT_SUCCESS)

/* cmocka's own float comparison has single precision, and passes on NaN. */
#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_ = (actual), expected_ = (expected);                                         \
        if (!(__builtin_fabs(actual_ - expected_) <= (tolerance)))                                 \
            fail_msg("%s is %.9g, not %.9g", #actual, actual_, expected_);                         \
    } while (0)

/* SplitMix64, so that property tests repeat on every platform. */
static inline uint64_t random_next(uint64_t *seed)
{
    uint64_t z = *seed += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}
