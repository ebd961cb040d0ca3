#include "record/cells.h"

#include <stdlib.h>
#include <string.h>

#include "base/choice.h"
#include "base/number.h"
#include "base/text.h"
#include "record/csv_out.h"

#define cell_error(in, column, error, format, ...)                                                 \
    csv_in_error(in, error, "%s is \"%.40s\", " format, (in)->names[column],                       \
                 csv_in_cell(in, column), __VA_ARGS__)

/* The first number with a point or a comma settles the file's decimal mark. */
static bool learn_decimal_mark(CsvIn *in, int column, Error *error)
{
    const char *cell = csv_in_cell(in, column);
    const char *point = strrchr(cell, '.'), *comma = strrchr(cell, ',');
    if (!point && !comma)
        return true;
    if (!point && csv_get_delim(&in->parser) == ',' && number_is_grouped(cell, ',')) {
        if (comma == strchr(cell, ','))
            return cell_error(in, column, error, "%s",
                              "where the comma may mark decimals or thousands; write it with a "
                              "decimal point and no commas");
        in->decimal_mark = '.';
    } else {
        in->decimal_mark = !point || (comma && comma > point) ? ',' : '.';
    }
    return true;
}

/* Nearly every cell is a few digits with at most a decimal mark, which needs no strtod. */
static bool parse_plain(const char *cell, char mark, double *value)
{
    static const double tens[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    uint64_t whole = 0;
    int count = 0, before_mark = -1;
    for (; *cell && count < 15; cell++) {
        if (*cell >= '0' && *cell <= '9') {
            whole = 10 * whole + (uint64_t)(*cell - '0');
            count++;
        } else if (*cell == mark && before_mark < 0) {
            before_mark = count;
        } else {
            return false;
        }
    }
    *value = (double)whole / tens[before_mark < 0 ? 0 : count - before_mark];
    return count && !*cell;
}

static bool parse_spelled(CsvIn *in, int column, double *value, Error *error)
{
    const char *cell = csv_in_cell(in, column);
    char text[64], *end, other = in->decimal_mark == ',' ? '.' : ',';
    if (strchr(cell, other) && !number_is_grouped(cell + strspn(cell, " +-"), other))
        return cell_error(in, column, error, "but earlier numbers have \"%c\" as the decimal mark",
                          in->decimal_mark);
    size_t length = 0;
    for (; *cell && length < sizeof text - 1; cell++)
        if (*cell != other)
            text[length++] = *cell == ',' ? '.' : *cell;
    text[length] = '\0';
    *value = strtod(text, &end);
    if (*cell || end == text || end[strspn(end, " ")] || strpbrk(text, "xX"))
        return cell_error(in, column, error, "%s", "which is not a plain number");
    return fabs(*value) <= 1e30 || cell_error(in, column, error, "%s", "which is too large");
}

bool cell_signed(CsvIn *in, int column, double *value, Error *error)
{
    const char *cell = csv_in_cell(in, column);
    if (!*cell) {
        *value = NAN;
        return true;
    }
    if (!in->decimal_mark && !learn_decimal_mark(in, column, error))
        return false;
    return parse_plain(cell, in->decimal_mark, value) || parse_spelled(in, column, value, error);
}

bool cell_real(CsvIn *in, int column, double *value, Error *error)
{
    return cell_signed(in, column, value, error) &&
           (!(*value < 0) || cell_error(in, column, error, "%s", "which is negative"));
}

bool cell_whole(CsvIn *in, int column, int most, int *value, Error *error)
{
    double real;
    if (!cell_real(in, column, &real, error))
        return false;
    if (isnan(real))
        return true;
    if (real > most || real != (int)real)
        return cell_error(in, column, error, "but must be a whole number up to %d", most);
    *value = (int)real;
    return true;
}

bool cell_choice(const CsvIn *in, int column, const char *const *choices, int count, int *value,
                 Error *error)
{
    const char *cell = csv_in_cell(in, column);
    return !*cell || choice_among(cell, choices, count, value, error) ||
           cell_error(in, column, error, "and %s", error->message);
}

static const char *without_guard(const char *cell)
{
    return cell + (*cell == '\'' && csv_needs_guard(cell + 1));
}

const char *cell_text(const CsvIn *in, int column)
{
    return without_guard(csv_in_cell(in, column));
}

const char *cell_name(const CsvIn *in, int column)
{
    const char *cell = csv_in_verbatim(in, column);
    return strcmp(cell, "NA") == 0 ? "" : without_guard(cell);
}

/* R turns the colon of a column's name into a point. */
const char *cells_column_after(const CsvIn *in, int column, const char *prefix)
{
    const char *name = in->names[column];
    size_t stem = strlen(prefix) - 1;
    bool follows = strncasecmp(name, prefix, stem) == 0 && name[stem] && strchr(":.", name[stem]);
    return follows ? name + stem + 1 : NULL;
}

bool cells_find_metrics(const CsvIn *in, MetricSet *metrics, MetricColumns *columns, Error *error)
{
    if (!metrics->count)
        metrics->count = METRIC_FIRST_EXTRA;
    for (int metric = 0; metric < METRIC_LIMIT; metric++)
        columns->of[metric] = metric < METRIC_FIRST_EXTRA
                                  ? csv_in_column(in, metric_info(metrics, metric).column)
                                  : NO_COLUMN;
    for (int column = 0; column < in->column_count; column++) {
        const char *name = cells_column_after(in, column, EVENT_COLUMN_PREFIX);
        if (!name)
            continue;
        char event[sizeof metrics->extra_name[0]];
        text_format(event, sizeof event, "%s", name);
        int metric = METRIC_FIRST_EXTRA;
        while (metric < metrics->count && strcmp(metric_info(metrics, metric).column, event) != 0)
            metric++;
        if (metric == METRIC_LIMIT)
            return csv_in_error(in, error, "more than %d extra events cannot be read together",
                                METRIC_LIMIT - METRIC_FIRST_EXTRA);
        if (metric == metrics->count)
            memcpy(metrics->extra_name[metrics->count++ - METRIC_FIRST_EXTRA], event, sizeof event);
        columns->of[metric] = column;
    }
    return true;
}

bool cells_values(CsvIn *in, const MetricColumns *columns, Values *values, Error *error)
{
    for (int metric = 0; metric < METRIC_LIMIT; metric++)
        if (columns->of[metric] == NO_COLUMN)
            values->of[metric] = NAN;
        else if (!cell_real(in, columns->of[metric], &values->of[metric], error))
            return false;
    return true;
}
