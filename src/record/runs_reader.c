#include "record/runs_reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/cpuset.h"
#include "base/memory.h"
#include "base/secrets.h"
#include "base/text.h"
#include "model/goal.h"
#include "model/run_columns.h"
#include "record/cells.h"
#include "record/origins.h"
#include "record/other_columns.h"
#include "record/parts.h"

enum { RUN_COLUMNS_MAX = 96 };

typedef struct {
    MaskColumn of[RUN_COLUMNS_MAX];              /* as run_columns */
    int present[RUN_COLUMNS_MAX], present_count; /* those of them that the file has */
    int dimensions[DIMENSION_LIMIT];
    int job_metrics[JOB_METRICS_LIMIT];
    MetricColumns metrics;
    const MetricSet *metric_set;
    int version;
    bool has_origins;
} RunColumns;

/* No result depends on the date, so one that a spreadsheet has restyled is merely missing. */
static double parse_date(const char *text)
{
    struct tm fields = {0};
    return strptime(text, "%Y-%m-%dT%H:%M:%SZ", &fields) ? (double)timegm(&fields) : NAN;
}

/* A later version may add flags, so unknown words are passed over. */
static unsigned parse_flags(const char *text)
{
    unsigned flags = 0;
    for (int i = 0; *text && i < RUN_FLAGS; i++)
        flags |= text_has_word(text, run_flags[i].name) ? 1U << i : 0;
    return flags;
}

static bool read_dimension(CsvIn *in, int column, Dimension dimension, int *value, Error *error)
{
    const DimensionInfo *info = dimension_info(dimension);
    if (dimension >= DIMENSION_FIRST_PARAM)
        return dimension_parse(dimension, cell_name(in, column), value, error) ||
               csv_in_locate(in, error);
    return info->words ? cell_choice(in, column, info->words, info->most + 1, value, error)
                       : cell_whole(in, column, INT_MAX, value, error);
}

static bool read_setting(CsvIn *in, const RunColumns *columns, Setting *setting, Error *error)
{
    for (int dimension = 0; dimension < dimension_count(); dimension++) {
        int value = 0;
        if (!read_dimension(in, columns->dimensions[dimension], dimension, &value, error))
            return false;
        setting_set(setting, dimension, value);
    }
    return true;
}

static bool read_job_metrics(CsvIn *in, const RunColumns *columns, double *values, Error *error)
{
    for (int i = 0; i < quantity_count() - QUANTITY_FIRST_JOB_METRIC; i++)
        if (!cell_signed(in, columns->job_metrics[i], &values[i], error))
            return false;
    return true;
}

static bool read_field(CsvIn *in, RunColumns *columns, int index, RunRow *run, Error *error)
{
    const RunColumn *column = &run_columns[index];
    void *field = run_field(run, column);
    int cell = columns->of[index].column;
    switch (column->type) {
    case COLUMN_COUNT:
    case COLUMN_STATUS:
        return cell_whole(in, cell, INT_MAX, field, error);
    case COLUMN_CHOICE:
        return cell_choice(in, cell, column->choices, column->choice_count, field, error);
    case COLUMN_REAL:
        return cell_real(in, cell, field, error);
    case COLUMN_METRICS:
        return cells_values(in, &columns->metrics, field, error);
    case COLUMN_SETTING:
        return read_setting(in, columns, field, error);
    case COLUMN_JOB_METRICS:
        return read_job_metrics(in, columns, field, error);
    case COLUMN_MASK:
        *(MetricMask *)field = origins_read_mask(in, &columns->of[index], columns->metric_set);
        break;
    case COLUMN_NAME:
        *(const char **)field = cell_name(in, cell);
        break;
    case COLUMN_DATE:
        *(double *)field = parse_date(csv_in_cell(in, cell));
        break;
    case COLUMN_FLAGS:
        *(unsigned *)field = parse_flags(csv_in_cell(in, cell));
        break;
    case COLUMN_TEXT:
        *(const char **)field = cell_text(in, cell);
        break;
    }
    return true;
}

static bool read_run(CsvIn *in, RunColumns *columns, RunRow *run, Error *error)
{
    if (!cell_whole(in, columns->version, INT_MAX, &run->context.format_version, error))
        return false;
    if (run->context.format_version > FORMAT_VERSION)
        return csv_in_error(in, error, "this is format version %d, which needs a newer smtmon",
                            run->context.format_version);
    /* Had a cell been lost, the later ones would have moved into the wrong columns. */
    if (in->cell_count <= columns->version)
        return csv_in_error(in, error, "there are %d cells, but the header has %d", in->cell_count,
                            in->column_count);
    for (int i = 0; i < columns->present_count; i++)
        if (!read_field(in, columns, columns->present[i], run, error))
            return false;
    if (run->context.setting.smt > CPU_LIMIT)
        return csv_in_error(in, error, "no core has %d threads", run->context.setting.smt);
    if (run->exit_status > 0 && !(run->flags & FLAG_STOPPED))
        run->flags |= FLAG_FAILED;
    if (!columns->has_origins)
        run->context.origins =
            origins_infer(&run->figures.total, run->context.residency, run->context.missing);
    return true;
}

static void name_source(MetricSet *metrics, Metric metric, const char *name)
{
    Source *source = &metrics->source[metric];
    if (*name && metric_present(metrics, metric) && strcmp(source->note, name) != 0)
        text_format(source->note, sizeof source->note, "%s", name);
}

static void note_sources(MetricSet *metrics, const RunRow *run)
{
    origins_note_sources(metrics, &run->figures.total, run->context.origins,
                         run->context.residency);
    name_source(metrics, METRIC_WATTS, run->context.power_source);
    name_source(metrics, METRIC_JOULES, run->context.power_source);
    name_source(metrics, METRIC_ICACHE_PREFETCHES, run->context.icache_event);
    name_source(metrics, METRIC_DCACHE_PREFETCHES, run->context.dcache_event);
}

/* Without a line end, a row was cut if it stops just before its version, or at a decimal mark. */
static bool stops_short(const CsvIn *in, const RunColumns *columns)
{
    int last = in->column_count - 1;
    const char *cell = csv_in_cell(in, last);
    return in->unterminated &&
           (*cell ? strchr(".,", cell[strlen(cell) - 1]) && *cell >= '0' && *cell <= '9'
                  : last == columns->version);
}

/* Adds the file's params and job's metrics to their tables. */
static bool find_named_column(const CsvIn *in, int column, RunColumns *columns, Error *error)
{
    const char *param = cells_column_after(in, column, PARAM_COLUMN_PREFIX);
    const char *metric = cells_column_after(in, column, JOB_METRIC_COLUMN_PREFIX);
    Dimension dimension;
    Quantity quantity;
    if ((param && !dimension_add_param(param, &dimension, error)) ||
        (metric && !quantity_add_job_metric(metric, &quantity, error)))
        return csv_in_locate(in, error);
    if (param)
        columns->dimensions[dimension] = column;
    if (metric)
        columns->job_metrics[quantity - QUANTITY_FIRST_JOB_METRIC] = column;
    return true;
}

/* Scripts have several names for the exit status, and a crash must not pass for a fast run. */
static int find_run_column(const CsvIn *in, const RunColumn *column)
{
    static const char *const status_names[] = {"exit_code",   "exitcode",   "exit",
                                               "return_code", "returncode", "rc"};
    int found = csv_in_column(in, column->name);
    for (size_t i = 0;
         column->type == COLUMN_STATUS && found == NO_COLUMN && i < COUNT_OF(status_names); i++)
        found = csv_in_column(in, status_names[i]);
    return found;
}

static bool find_columns(const CsvIn *in, RunColumns *columns, MetricSet *metrics, Error *error)
{
    *columns = (RunColumns){.metric_set = metrics,
                            .version = csv_in_column(in, "format_version"),
                            .has_origins = csv_in_column(in, "estimated") != NO_COLUMN};
    for (int i = 0; run_columns[i].name; i++) {
        columns->of[i].column = find_run_column(in, &run_columns[i]);
        if (columns->of[i].column != NO_COLUMN || !*run_columns[i].name)
            columns->present[columns->present_count++] = i;
    }
    for (int i = 0; i < DIMENSION_LIMIT; i++)
        columns->dimensions[i] =
            i < DIMENSION_FIRST_PARAM ? csv_in_column(in, dimension_info(i)->column) : NO_COLUMN;
    for (int i = 0; i < JOB_METRICS_LIMIT; i++)
        columns->job_metrics[i] = NO_COLUMN;
    for (int column = 0; column < in->column_count; column++)
        if (!find_named_column(in, column, columns, error))
            return false;
    return cells_find_metrics(in, metrics, &columns->metrics, error);
}

/* Format 1 kept a command's passwords. A command like the one before it needs no second look. */
static void append_masked(RunList *runs, RunRow *run)
{
    const char *command = run->context.command;
    bool is_known =
        runs->count && strcmp(command, runs->items[runs->count - 1].context->command) == 0;
    char *masked = is_known ? NULL : secrets_mask(command);
    run->context.command = masked ? masked : command;
    run_list_append(runs, run);
    free(masked);
}

static void mark_known(bool *known, const int *columns, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (columns[i] != NO_COLUMN)
            known[columns[i]] = true;
}

static OtherColumns *open_other_columns(const CsvIn *in, const RunColumns *columns)
{
    bool known[CSV_COLUMNS_MAX] = {0};
    for (int i = 0; run_columns[i].name; i++)
        mark_known(known, &columns->of[i].column, 1);
    mark_known(known, columns->dimensions, DIMENSION_LIMIT);
    mark_known(known, columns->job_metrics, JOB_METRICS_LIMIT);
    mark_known(known, columns->metrics.of, METRIC_LIMIT);
    return other_columns_open(in, known);
}

/* A spreadsheet saves merged cells, and a row of totals, with such gaps. */
static bool check_filled(CsvIn *in, const Setting *setting, const Setting *above, Error *error)
{
    bool lacks_smt = above->smt && !setting->smt;
    return !(lacks_smt || (above->threads && !setting->threads)) ||
           csv_in_error(in, error,
                        "%s is missing, though the row above has it. Fill it in or, if this is no "
                        "run, delete the row",
                        lacks_smt ? "smt" : "threads");
}

static bool read_rows(CsvIn *in, RunColumns *columns, OtherColumns *others, int recording,
                      RunList *runs, MetricSet *metrics, Error *error)
{
    RunRow blank;
    run_clear(&blank);
    blank.context.recording = recording;
    Setting above = {0};
    ReadResult result;
    while ((result = csv_in_next(in, error)) == READ_OK) {
        if (stops_short(in, columns)) {
            in->cut_off = true;
            return true;
        }
        if (runs->count == RUNS_LIMIT)
            return csv_in_error(in, error, "there are more than %d runs", RUNS_LIMIT);
        blank.number++;
        RunRow run = blank;
        if (!read_run(in, columns, &run, error) ||
            (columns->version == NO_COLUMN &&
             !check_filled(in, &run.context.setting, &above, error)))
            return false;
        above = run.context.setting;
        note_sources(metrics, &run);
        append_masked(runs, &run);
        other_columns_add_row(others, in);
    }
    return result == READ_END;
}

bool runs_read_rows(CsvIn *in, int recording, RunList *runs, MetricSet *metrics, Error *error)
{
    RunColumns columns;
    if (!find_columns(in, &columns, metrics, error))
        return false;
    OtherColumns *others = open_other_columns(in, &columns);
    size_t before = runs->count;
    bool ok = read_rows(in, &columns, others, recording, runs, metrics, error) &&
              (runs->count == before || other_columns_apply(others, runs, error));
    other_columns_close(others);
    return ok;
}

bool runs_read(const char *path, RunList *runs, MetricSet *metrics, Error *error)
{
    Parts parts;
    if (!parts_open(&parts, path, error))
        return false;
    bool ok = parts.of[PART_RUNS] ? runs_read_rows(parts.of[PART_RUNS], 0, runs, metrics, error)
                                  : error_set(error, "%s has no runs file beside it", path);
    parts_close(&parts);
    return ok;
}
