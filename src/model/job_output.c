#include "model/job_output.h"

#include <string.h>
#include <unistd.h>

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

ssize_t job_output_read(JobOutput *output, int fd)
{
    size_t half = sizeof output->backlog[0], used = output->filled % half;
    ssize_t size = read(fd, output->backlog[output->filled / half % 2] + used, half - used);
    output->filled += size > 0 ? (size_t)size : 0;
    return size;
}

void job_output_update(JobOutput *output)
{
    size_t half = sizeof output->backlog[0], full_halves = output->filled / half;
    if (full_halves > 1)
        output->line_open = false;
    if (full_halves > 0)
        job_output_add(output, output->backlog[(full_halves - 1) % 2], half);
    job_output_add(output, output->backlog[full_halves % 2], output->filled % half);
    output->filled = 0;
}

const char *job_output_line(const JobOutput *output, int age)
{
    if (age >= OUTPUT_LINES || (unsigned long)age >= output->lines)
        return NULL;
    return output->ring[(output->lines - 1 - (unsigned long)age) % OUTPUT_LINES];
}
