#include "model/job_output.h"

#include <string.h>

enum { TAB_STOP = 8 };

static char *open_line(JobOutput *output)
{
    if (!output->line_open || output->after_return || output->column == OUTPUT_LINE_MAX - 1) {
        output->lines += !(output->line_open && output->after_return);
        output->column = 0;
        output->line_open = true;
        output->after_return = false;
    }
    return output->ring[(output->lines - 1) % OUTPUT_LINES];
}

static void put(JobOutput *output, char byte)
{
    char *line = open_line(output);
    line[output->column++] = byte;
    line[output->column] = '\0';
}

/* In a flood, most lines would be overwritten before anyone saw them. Returns where the rest begin.
 */
static size_t skip_lost_lines(JobOutput *output, const char *bytes, size_t size)
{
    const char *end = bytes + size;
    for (int lines = 0; end && lines <= OUTPUT_LINES; lines++)
        end = memrchr(bytes, '\n', (size_t)(end - bytes));
    if (!end)
        return 0;
    output->line_open = false;
    return (size_t)(end + 1 - bytes);
}

void job_output_add(JobOutput *output, const char *bytes, size_t size)
{
    for (size_t i = skip_lost_lines(output, bytes, size); i < size; i++) {
        switch (bytes[i]) {
        case '\n':
            if (!output->line_open)
                *open_line(output) = '\0';
            output->line_open = false;
            break;
        case '\r':
            output->after_return = true;
            break;
        case '\t':
            do
                put(output, ' ');
            while (output->column % TAB_STOP);
            break;
        case '\0':
            put(output, '?');
            break;
        default:
            put(output, bytes[i]);
        }
    }
}

const char *job_output_line(const JobOutput *output, int age)
{
    if (age >= OUTPUT_LINES || (unsigned long)age >= output->lines)
        return NULL;
    return output->ring[(output->lines - 1 - (unsigned long)age) % OUTPUT_LINES];
}
