/* A made-up /sys and /proc in a scratch folder. */
#pragma once

#include "base/error.h"
#include "tests/unit.h"

extern char fixture_root[];

#define FIXTURE_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)
int fixture_set_up(void **state);
int fixture_tear_down(void **state);

/* Paths start at the root. Writing makes the folders on the way, and adds a newline. */
void fixture_write(const char *text, const char *path, ...) PRINTF_LIKE(2);
void fixture_write_number(long long number, const char *path, ...) PRINTF_LIKE(2);
/* Valid until the next call. */
const char *fixture_read(const char *path);

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        if (!__builtin_strstr(text, part))                                                         \
            fail_msg("no '%s' in '%s'", part, text);                                               \
    } while (0)
