/* Library code returns false (or NULL) and fills an Error; only a program's main prints it. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { EXIT_USAGE = 2 };

typedef struct {
    char message[512];
} Error;

void error_format(Error *error, bool with_errno, const char *format, ...) PRINTF_LIKE(3);

/* Both evaluate to false, for "return error_set(...)". They keep errno, and the old message may be
 * an argument. error_errno appends ": " and the text of errno. */
#define error_set(error, ...) (error_format(error, false, __VA_ARGS__), error_result())
#define error_errno(error, ...) (error_format(error, true, __VA_ARGS__), error_result())

static inline bool error_result(void)
{
    return false;
}

/* For a program's main: "program: message" on standard error. Returns status. */
int error_print(const Error *error, int status);
