#include "record/cells.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/run_columns.h"

static const char digits[] = "0123456789";

#define cell_error(in, column, error, format, ...)                                                 \
    csv_in_error(in, error, "%s is \"%.40s\", " format, (in)->names[column],                       \
                 csv_in_cell(in, column), __VA_ARGS__)

/* Whether the whole part reads as groups of thousands, as 1,234,567 does. */
static bool is_grouped(const char *text, char separator)
{
    size_t length = strspn(text, digits);
    if (length < 1 || length > 3 || *text == '0' || text[length] != separator)
        return false;
    for (text += length; *text == separator; text += 4)
        if (strspn(text + 1, digits) != 3)
            return false;
    return *text != 'e' && *text != 'E';
}

/* The first number with a point or a comma settles the file's decimal mark. */
static bool learn_decimal_mark(CsvIn *in, int column, Error *error)
{
    const char *cell = csv_in_cell(in, column);
    const char *point = strrchr(cell, '.'), *comma = strrchr(cell, ',');
    if (!point && !comma)
        return true;
    if (!point && csv_get_delim(&in->parser) == ',' && is_grouped(cell, ',')) {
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
    if (strchr(cell, other) && !is_grouped(cell + strspn(cell, " +"), other))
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
    if (!(*value >= 0 && *value <= 1e30))
        return cell_error(in, column, error, "which is %s", *value < 0 ? "negative" : "too large");
    return true;
}

bool cell_real(CsvIn *in, int column, double *value, Error *error)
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
    if (!*cell)
        return true;
    for (int i = 0; i < count; i++) {
        if (strcasecmp(cell, choices[i]) == 0) {
            *value = i;
            return true;
        }
    }
    char list[128] = "";
    for (int i = 0; i < count; i++)
        text_append(list, sizeof list, "%s%s", *list ? ", " : "", choices[i]);
    return cell_error(in, column, error, "but must be one of: %s", list);
}

const char *cell_text(const CsvIn *in, int column)
{
    const char *cell = csv_in_cell(in, column);
    return cell + (*cell == '\'' && text_needs_guard(cell + 1));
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
        if (strncasecmp(in->names[column], EXTRA_COLUMN_PREFIX, strlen(EXTRA_COLUMN_PREFIX)) != 0)
            continue;
        char event[sizeof metrics->extra_name[0]];
        text_format(event, sizeof event, "%s", in->names[column] + strlen(EXTRA_COLUMN_PREFIX));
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
        if (!cell_real(in, columns->of[metric], &values->of[metric], error))
            return false;
    return true;
}

void cells_note_sources(MetricSet *metrics, const Values *values, ResidencySource residency)
{
    for (int metric = 0; metric < metrics->count; metric++) {
        if (metric_present(metrics, metric) || isnan(values->of[metric]))
            continue;
        if (metric >= METRIC_SMT1_PCT && metric < METRIC_SMT1_PCT + SMT_MODES)
            metric_set_source(metrics, metric,
                              residency == RESIDENCY_ESTIMATE      ? ORIGIN_ESTIMATED
                              : residency == RESIDENCY_MODE_EVENTS ? ORIGIN_MEASURED
                                                                   : ORIGIN_DERIVED,
                              residency_names[residency]);
        else if (metric == METRIC_IPC || metric == METRIC_GHZ)
            metric_set_source(metrics, metric, ORIGIN_DERIVED, "as recorded");
        else
            metric_set_source(metrics, metric, ORIGIN_MEASURED, "as recorded");
    }
}
