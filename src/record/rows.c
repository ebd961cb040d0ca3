#include "record/rows.h"

#include <time.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/quantity.h"
#include "model/run_columns.h"
#include "record/origins.h"

enum { SECONDS_DECIMALS = 6 };

const Metric region_metrics[] = {METRIC_CYCLES, METRIC_INSTRUCTIONS};

static void put_names(CsvOut *out, const char *const *names)
{
    for (; *names; names++)
        csv_out_text(out, *names);
}

static void put_known(CsvOut *out, int value, int unknown)
{
    csv_out_number(out, value == unknown ? NAN : (double)value, 0);
}

static bool has_column(RecordingPart part, int metric)
{
    return part == PART_SAMPLES || metric_row(metric)->weight != WEIGHT_LATEST_ONLY;
}

static void put_metric_names(CsvOut *out, RecordingPart part, const MetricSet *metrics)
{
    char name[METRIC_COLUMN_MAX];
    for (int metric = 0; metric < metrics->count; metric++)
        if (has_column(part, metric))
            csv_out_text(out, metric_column(metrics, metric, name));
}

static void put_run_names(CsvOut *out, const RunColumn *column, const MetricSet *metrics)
{
    if (column->type == COLUMN_SETTING)
        for (int dimension = 0; dimension < dimension_count(); dimension++)
            csv_out_text(out, dimension_info(dimension)->column);
    else if (column->type == COLUMN_JOB_METRICS)
        for (Quantity each = QUANTITY_FIRST_JOB_METRIC; each < quantity_count(); each++)
            csv_out_text(out, quantity_info(each).column);
    else if (column->type == COLUMN_METRICS)
        put_metric_names(out, PART_RUNS, metrics);
    else
        csv_out_text(out, column->name);
}

static void put_values(CsvOut *out, RecordingPart part, const Values *values,
                       const MetricSet *metrics)
{
    for (int metric = 0; metric < metrics->count; metric++)
        if (has_column(part, metric))
            csv_out_number(out, values->of[metric], metric_row(metric)->decimals);
}

void rows_header(CsvOut *out, RecordingPart part, const MetricSet *metrics)
{
    if (part == PART_SAMPLES) {
        put_names(out, (const char *[]){"run", "time_s", "interval_s", "scope", "cpu", "core",
                                        "package", "smt", "threads", NULL});
        put_metric_names(out, part, metrics);
        put_names(out, (const char *[]){"residency_source", "label", "unix_time", "estimated",
                                        "derived", "substituted", NULL});
    } else if (part == PART_RUNS) {
        for (const RunColumn *column = run_columns; column->name; column++)
            put_run_names(out, column, metrics);
    } else {
        put_names(out, (const char *[]){"run", "region", "thread", "calls", "time_s", NULL});
        for (size_t i = 0; i < COUNT_OF(region_metrics); i++)
            csv_out_text(out, metric_info(metrics, region_metrics[i]).column);
        csv_out_text(out, "unbalanced");
    }
    csv_out_end_row(out);
}

void rows_sample(CsvOut *out, const Sample *sample, const Topology *topology,
                 const MetricSet *metrics, const char *label)
{
    static const Cpu no_cpu = {.online = true, .core = UNKNOWN, .package = UNKNOWN};
    for (int i = 0; i <= topology->present_count; i++) {
        int number = i < topology->present_count ? topology->order[i] : UNKNOWN;
        const Cpu *cpu = number == UNKNOWN ? &no_cpu : &topology->cpus[number];
        if (!cpu->online)
            continue;
        const Values *values = number == UNKNOWN ? &sample->total : &sample->cpu[number];
        csv_out_number(out, sample->run, 0);
        csv_out_number(out, sample->time_s, SECONDS_DECIMALS);
        csv_out_number(out, sample->interval_s, SECONDS_DECIMALS);
        csv_out_text(out, number == UNKNOWN ? "all" : "cpu");
        put_known(out, number, UNKNOWN);
        put_known(out, cpu->core, UNKNOWN);
        put_known(out, cpu->package, UNKNOWN);
        put_known(out, sample->smt, 0);
        put_known(out, sample->threads, 0);
        put_values(out, PART_SAMPLES, values, metrics);
        csv_out_text(out, residency_names[sample->residency]);
        csv_out_text(out, label);
        csv_out_number(out, sample->unix_time > 0 ? sample->unix_time : NAN, 3);
        Origins origins = number == UNKNOWN ? metric_origins(metrics) : (Origins){0};
        origins_put_mask(out, origins.estimated, metrics);
        origins_put_mask(out, origins.derived, metrics);
        origins_put_mask(out, origins.substituted, metrics);
        csv_out_end_row(out);
    }
}

static void put_date(CsvOut *out, double seconds)
{
    char text[32] = "";
    struct tm fields;
    if (!isnan(seconds) && gmtime_r(&(time_t){(time_t)seconds}, &fields))
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &fields);
    csv_out_text(out, text);
}

static void put_setting(CsvOut *out, const Setting *setting)
{
    for (int dimension = 0; dimension < dimension_count(); dimension++) {
        const char *const *words = dimension_info(dimension)->words;
        if (words)
            csv_out_text(out, words[setting_get(setting, dimension)]);
        else
            put_known(out, setting_get(setting, dimension), 0);
    }
}

/* A job's figure may be of any size, so it gets digits, not decimals. */
static void put_job_metrics(CsvOut *out, const double *values)
{
    char text[32];
    for (int i = 0; i < quantity_count() - QUANTITY_FIRST_JOB_METRIC; i++)
        csv_out_verbatim(
            out, isfinite(values[i]) ? text_format(text, sizeof text, "%.15g", values[i]) : "");
}

void rows_run(CsvOut *out, const RunRow *run, const MetricSet *metrics)
{
    for (const RunColumn *column = run_columns; column->name; column++) {
        const void *field = run_field(run, column);
        char flags[512];
        switch (column->type) {
        case COLUMN_COUNT:
        case COLUMN_STATUS:
            put_known(out, *(const int *)field, column->type == COLUMN_STATUS ? UNKNOWN : 0);
            break;
        case COLUMN_CHOICE:
            csv_out_text(out, column->choices[*(const int *)field]);
            break;
        case COLUMN_REAL:
            csv_out_number(out, *(const double *)field, SECONDS_DECIMALS);
            break;
        case COLUMN_DATE:
            put_date(out, *(const double *)field);
            break;
        case COLUMN_FLAGS:
            csv_out_text(out, run_flags_format(run->flags, flags, sizeof flags));
            break;
        case COLUMN_NAME:
        case COLUMN_TEXT:
            csv_out_text(out, *(const char *const *)field);
            break;
        case COLUMN_MASK:
            origins_put_mask(out, *(const MetricMask *)field, metrics);
            break;
        case COLUMN_SETTING:
            put_setting(out, field);
            break;
        case COLUMN_JOB_METRICS:
            put_job_metrics(out, field);
            break;
        case COLUMN_METRICS:
            put_values(out, PART_RUNS, field, metrics);
            break;
        }
    }
    csv_out_end_row(out);
}

void rows_regions(CsvOut *out, int run, const RegionTable *regions)
{
    for (size_t row = 0; row < regions->count; row++) {
        const Region *region = &regions->items[row];
        csv_out_number(out, run, 0);
        csv_out_text(out, region->name);
        csv_out_number(out, region->thread, 0);
        csv_out_number(out, (double)region->calls, 0);
        csv_out_number(out, region->time_s, 9);
        for (size_t i = 0; i < COUNT_OF(region_metrics); i++)
            csv_out_number(out, region_count(regions, region, region_metrics[i]), 0);
        csv_out_number(out, (double)region->unbalanced, 0);
        csv_out_end_row(out);
    }
}
