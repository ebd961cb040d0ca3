#include "dots/text_lines.h"

#include <string.h>

static bool read_line(TextLines *lines)
{
    char *text = lines->text, *last = text + TEXT_LINE_MAX - 2;
    /* Only a line that fills the buffer overwrites this. */
    *last = '\n';
    if (!fgets_unlocked(text, TEXT_LINE_MAX, lines->file))
        return false;
    for (int byte = (unsigned char)*last; byte && byte != '\n' && byte != EOF;)
        byte = getc_unlocked(lines->file);
    if (++lines->number == 1 && strncmp(text, "\xef\xbb\xbf", 3) == 0)
        memmove(text, text + 3, strlen(text + 3) + 1);
    for (char *end = strchr(text, '\0'); end > text && (end[-1] == '\n' || end[-1] == '\r');)
        *--end = '\0';
    return !ferror_unlocked(lines->file);
}

/* A spreadsheet saves an empty row as its delimiters. */
static bool is_blank(const char *text)
{
    return (*text < '0' || *text > '9') && !text[strspn(text, " \t,;")];
}

bool lines_next(TextLines *lines)
{
    if (lines->put_back) {
        lines->put_back = false;
        return true;
    }
    while (read_line(lines))
        if (!is_blank(lines->text))
            return true;
    return false;
}

bool lines_ended(const TextLines *lines, Error *error)
{
    return !ferror(lines->file) || error_errno(error, "cannot read %s", lines->path);
}

bool lines_blame(const TextLines *lines, Error *error)
{
    return error_set(error, "%s, line %lld: %s", lines->path, lines->number, error->message);
}

/* `end` is the cell's terminator. */
static char *bare_cell(char *cell, char *end)
{
    while (*cell == ' ')
        cell++;
    while (end > cell && end[-1] == ' ')
        *--end = '\0';
    if (end - cell < 2 || *cell != '"' || end[-1] != '"')
        return cell;
    char *out = cell;
    for (const char *in = cell + 1; in < end - 1; in += in[0] == '"' && in[1] == '"' ? 2 : 1)
        *out++ = *in;
    *out = '\0';
    return cell;
}

int line_split(char *line, char delimiter, char **cells, int most)
{
    int count = 0;
    for (bool more = true; more && count < most;) {
        char *end = strchrnul(line, delimiter);
        more = *end;
        *end = '\0';
        cells[count++] = bare_cell(line, end);
        line = end + more;
    }
    return count;
}

const char *line_name_cell(const char *cell)
{
    return cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1]));
}
