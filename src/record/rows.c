#include "record/rows.h"

#include <time.h>

#include "base/memory.h"
#include "base/text.h"
#include "model/run_columns.h"

enum { SECONDS_DECIMALS = 6 };

const Metric region_metrics[] = {METRIC_CYCLES, METRIC_INSTRUCTIONS, METRIC_ICACHE_PREFETCHES,
                                 METRIC_DCACHE_PREFETCHES};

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
    return part == PART_SAMPLES || metric != METRIC_PROGRESS_PCT;
}

static void put_metric_names(CsvOut *out, RecordingPart part, const MetricSet *metrics)
{
    for (int metric = 0; metric < metrics->count; metric++) {
        char name[sizeof EXTRA_COLUMN_PREFIX + sizeof metrics->extra_name[0]];
        text_format(name, sizeof name, "%s%s",
                    metric >= METRIC_FIRST_EXTRA ? EXTRA_COLUMN_PREFIX : "",
                    metric_info(metrics, metric).column);
        if (has_column(part, metric))
            csv_out_text(out, name);
    }
}

static void put_values(CsvOut *out, RecordingPart part, const Values *values,
                       const MetricSet *metrics)
{
    for (int metric = 0; metric < metrics->count; metric++)
        if (has_column(part, metric))
            csv_out_number(out, values->of[metric], metric_info(metrics, metric).decimals);
}

void rows_header(CsvOut *out, RecordingPart part, const MetricSet *metrics)
{
    if (part == PART_SAMPLES) {
        put_names(out, (const char *[]){"run", "time_s", "interval_s", "scope", "cpu", "core",
                                        "package", "smt", "threads", NULL});
        put_metric_names(out, part, metrics);
        put_names(out, (const char *[]){"residency_source", "label", NULL});
    } else if (part == PART_RUNS) {
        for (const RunColumn *column = run_columns; column->name; column++)
            if (column->type == COLUMN_METRICS)
                put_metric_names(out, part, metrics);
            else
                csv_out_text(out, column->name);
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

void rows_run(CsvOut *out, const Run *run, const MetricSet *metrics)
{
    for (const RunColumn *column = run_columns; column->name; column++) {
        const void *field = run_field(run, column);
        char flags[256];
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
        case COLUMN_TEXT:
            csv_out_text(out, *(const char *const *)field);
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
