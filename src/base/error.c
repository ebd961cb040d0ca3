#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

void error_format(Error *error, bool with_errno, const char *format, ...)
{
    int code = errno;
    Error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    if (with_errno)
        text_append(formatted.message, sizeof formatted.message, ": %s", strerror(code));
    *error = formatted;
    errno = code;
}

int error_print(const Error *error, int status)
{
    char printable[2 * sizeof error->message];
    fprintf(stderr, "%s: %s\n", program_invocation_short_name,
            text_printable(printable, sizeof printable, error->message));
    return status;
}
