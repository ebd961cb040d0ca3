#include "record/csv_out.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/number.h"

static char *make_room(CsvOut *out, size_t size)
{
    if (out->size + size > out->capacity) {
        out->capacity = 2 * (out->size + size);
        out->bytes = must_realloc(out->bytes, out->capacity, 1);
    }
    return out->bytes + out->size;
}

static void end_cell(CsvOut *out, char *end)
{
    *end++ = ',';
    out->size = (size_t)(end - out->bytes);
}

bool csv_needs_guard(const char *text)
{
    return *text && (strchr("=+-@\t\r'", *text) || strcmp(text, "NA") == 0);
}

/* Spreadsheets in many locales split at semicolons, and readers trim a cell that has no quotes. */
static bool needs_quotes(const char *text, size_t length)
{
    return strpbrk(text, ",;\"\r\n") ||
           (length && (strchr(" \t", text[0]) || strchr(" \t", text[length - 1])));
}

void csv_out_verbatim(CsvOut *out, const char *text)
{
    size_t length = strlen(text), room = 2 * length + sizeof "\"\",";
    char *cell = make_room(out, room);
    if (needs_quotes(text, length))
        end_cell(out, cell + csv_write(cell, room, text, length));
    else
        end_cell(out, mempcpy(cell, text, length));
}

void csv_out_text(CsvOut *out, const char *text)
{
    char *guarded = csv_needs_guard(text) ? must_format("'%s", text) : NULL;
    csv_out_verbatim(out, guarded ? guarded : text);
    free(guarded);
}

void csv_out_number(CsvOut *out, double value, int decimals)
{
    end_cell(out, number_write_fixed(make_room(out, NUMBER_TEXT_MAX + 1), value, decimals));
}

void csv_out_end_row(CsvOut *out)
{
    out->bytes[out->size - 1] = '\n';
}

void csv_out_free(CsvOut *out)
{
    free(out->bytes);
    *out = (CsvOut){0};
}
