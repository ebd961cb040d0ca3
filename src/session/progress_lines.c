#include "session/progress_lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void parse_line(ProgressLines *progress)
{
    char *middle, *end;
    progress->line[progress->length] = '\0';
    double done = strtod(progress->line, &middle), total = strtod(middle, &end);
    if (!end[strspn(end, " \t\r")] && done >= 0 && total > 0 && isfinite(total))
        progress->pct = 100 * fmin(1, done / total);
}

void progress_lines_add(ProgressLines *progress, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            if (progress->length < sizeof progress->line)
                parse_line(progress);
            progress->length = 0;
        } else if (progress->length < sizeof progress->line) {
            progress->line[progress->length++] = bytes[i];
        }
    }
}
