/* The layout of smtmon doctor's lines. */
#pragma once

#include <stdio.h>

#define doctor_line(topic, ...) (printf("  %-19s", topic), printf(__VA_ARGS__), (void)putchar('\n'))

static inline void doctor_fix(const char *advice)
{
    if (*advice)
        doctor_line("", "fix: %s", advice);
}
