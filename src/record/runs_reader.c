#include "record/runs_reader.h"

#include <limits.h>
#include <string.h>
#include <time.h>

#include "base/cpuset.h"
#include "base/text.h"
#include "model/run_columns.h"
#include "record/cells.h"
#include "record/parts.h"

enum { RUN_COLUMNS_MAX = 64 };

typedef struct {
    int of[RUN_COLUMNS_MAX]; /* as run_columns */
    MetricColumns metrics;
    int version;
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
    while (*(text += strspn(text, " ,;"))) {
        size_t length = strcspn(text, " ,;");
        for (int i = 0; i < RUN_FLAGS; i++)
            if (strncasecmp(text, run_flags[i].name, length) == 0 && !run_flags[i].name[length])
                flags |= 1U << i;
        text += length;
    }
    return flags;
}

static bool read_field(CsvIn *in, const RunColumns *columns, int index, Run *run, Error *error)
{
    const RunColumn *column = &run_columns[index];
    void *field = run_field(run, column);
    int cell = columns->of[index];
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

static bool read_run(CsvIn *in, const RunColumns *columns, Run *run, Error *error)
{
    if (!cell_whole(in, columns->version, INT_MAX, &run->format_version, error))
        return false;
    if (run->format_version > FORMAT_VERSION)
        return csv_in_error(in, error, "this is format version %d, which needs a newer smtmon",
                            run->format_version);
    /* Had a cell been lost, the later ones would have moved into the wrong columns. */
    if (in->cell_count <= columns->version)
        return csv_in_error(in, error, "there are %d cells, but the header has %d", in->cell_count,
                            in->column_count);
    for (int i = 0; run_columns[i].name; i++)
        if (!read_field(in, columns, i, run, error))
            return false;
    if (run->setting.smt > CPU_LIMIT)
        return csv_in_error(in, error, "no core has %d threads", run->setting.smt);
    if (run->exit_status > 0 && !(run->flags & FLAG_STOPPED))
        run->flags |= FLAG_FAILED;
    return true;
}

static void name_source(MetricSet *metrics, Metric metric, const char *name)
{
    Source *source = &metrics->source[metric];
    if (*name && metric_present(metrics, metric) && strcmp(source->note, name) != 0)
        text_format(source->note, sizeof source->note, "%s", name);
}

static void note_sources(MetricSet *metrics, const Run *run)
{
    cells_note_sources(metrics, &run->total, run->residency);
    name_source(metrics, METRIC_WATTS, run->power_source);
    name_source(metrics, METRIC_JOULES, run->power_source);
    name_source(metrics, METRIC_ICACHE_PREFETCHES, run->icache_event);
    name_source(metrics, METRIC_DCACHE_PREFETCHES, run->dcache_event);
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

bool runs_read_rows(CsvIn *in, int recording, RunList *runs, MetricSet *metrics, Error *error)
{
    RunColumns columns = {.version = csv_in_column(in, "format_version")};
    if (!cells_find_metrics(in, metrics, &columns.metrics, error))
        return false;
    for (int i = 0; run_columns[i].name; i++)
        columns.of[i] = csv_in_column(in, run_columns[i].name);
    Run blank;
    run_clear(&blank);
    blank.recording = recording;
    ReadResult result;
    while ((result = csv_in_next(in, error)) == READ_OK) {
        if (stops_short(in, &columns)) {
            in->cut_off = true;
            return true;
        }
        if (runs->count == RUNS_LIMIT)
            return csv_in_error(in, error, "there are more than %d runs", RUNS_LIMIT);
        blank.number++;
        Run run = blank;
        if (!read_run(in, &columns, &run, error))
            return false;
        note_sources(metrics, run_list_append(runs, &run));
    }
    return result == READ_END;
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
