#include "record/origins.h"

#include <string.h>

#include "base/text.h"

void origins_put_mask(CsvOut *out, MetricMask mask, const MetricSet *metrics)
{
    char text[METRIC_LIMIT * METRIC_COLUMN_MAX], *end = text;
    for (*end = '\0'; mask; mask &= mask - 1)
        end = stpcpy(end > text ? stpcpy(end, " ") : end,
                     metric_info(metrics, __builtin_ctzll(mask)).column);
    csv_out_text(out, text);
}

MetricMask origins_read_mask(const CsvIn *in, MaskColumn *column, const MetricSet *metrics)
{
    const char *cell = csv_in_cell(in, column->column);
    if (strcmp(cell, column->text) == 0)
        return column->mask;
    text_format(column->text, sizeof column->text, "%s", cell);
    column->mask = 0;
    for (int metric = 0; metric < metrics->count; metric++)
        if (text_has_word(cell, metric_info(metrics, metric).column))
            column->mask |= METRIC_BIT(metric);
    return column->mask;
}

Origins origins_infer(const Values *values, ResidencySource residency, const char *missing)
{
    Origins origins = {.derived = METRIC_BIT(METRIC_OTHER_PCT) | METRIC_BIT(METRIC_GHZ)};
    for (int metric = 0; metric < METRIC_FIRST_EXTRA; metric++) {
        const MetricInfo *info = metric_row(metric);
        if (info->formula.factor)
            origins.derived |= METRIC_BIT(metric);
        if (info->smt_mode && residency == RESIDENCY_ESTIMATE)
            origins.estimated |= METRIC_BIT(metric);
    }
    if (isnan(values->of[METRIC_CYCLES]) || strstr(missing, "user mode only"))
        origins.estimated |= METRIC_BIT(METRIC_GHZ);
    if (strstr(missing, "no counters"))
        origins.estimated |=
            METRIC_BIT(METRIC_JOB_PCT) | METRIC_BIT(METRIC_JOB_S) | METRIC_BIT(METRIC_OTHER_PCT);
    return origins;
}

void origins_note_sources(MetricSet *metrics, const Values *values, Origins origins,
                          ResidencySource residency)
{
    for (int metric = 0; metric < metrics->count; metric++) {
        if (isnan(values->of[metric]))
            continue;
        Source *source = &metrics->source[metric];
        bool is_mode = metric_row(metric)->smt_mode;
        Origin origin =
            origins.estimated & METRIC_BIT(metric) || (is_mode && residency == RESIDENCY_ESTIMATE)
                ? ORIGIN_ESTIMATED
            : origins.derived & METRIC_BIT(metric) ? ORIGIN_DERIVED
                                                   : ORIGIN_MEASURED;
        if (source->origin != origin)
            metric_set_source(metrics, metric, origin,
                              is_mode ? residency_names[residency] : "as recorded");
        source->substitute = origins.substituted & METRIC_BIT(metric);
    }
}
