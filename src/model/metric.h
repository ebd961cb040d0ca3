/* The one table of metrics that the screen, the recordings and the help share. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef enum {
    METRIC_JOB_PCT,
    METRIC_OTHER_PCT,
    METRIC_CYCLES,
    METRIC_INSTRUCTIONS,
    METRIC_IPC,
    METRIC_GHZ,
    METRIC_ICACHE_PREFETCHES,
    METRIC_DCACHE_PREFETCHES,
    METRIC_SMT1_PCT,
    METRIC_SMT2_PCT,
    METRIC_SMT4_PCT,
    METRIC_SMT8_PCT,
    METRIC_SWITCHES,
    METRIC_MIGRATIONS,
    METRIC_FAULTS,
    METRIC_JOB_S,
    METRIC_STEAL_PCT,
    METRIC_COVERAGE_PCT,
    METRIC_WATTS,
    METRIC_JOULES,
    METRIC_PROGRESS_PCT,
    METRIC_FIRST_EXTRA, /* the events that the user adds with -e */
    METRIC_LIMIT = METRIC_FIRST_EXTRA + 12
} Metric;

enum { SMT_MODES = 4 }; /* METRIC_SMT1_PCT + i is the share of mode 1 << i */

typedef struct {
    const char *column; /* in recordings */
    const char *title;  /* on the screen; counts are shown per second */
    const char *help;
    int decimals;      /* in recordings */
    bool is_count;     /* adds up over ticks and CPUs */
    bool machine_wide; /* only totals carry it */
} MetricInfo;

/* NAN means not measured. */
typedef struct {
    double of[METRIC_LIMIT];
} Values;

typedef enum { ORIGIN_MISSING, ORIGIN_MEASURED, ORIGIN_DERIVED, ORIGIN_ESTIMATED } Origin;

typedef struct {
    Origin origin;
    bool substitute; /* the event is only the nearest that this processor has */
    char note[120];  /* the event, sensor or method; when missing, the reason */
} Source;

typedef enum {
    RESIDENCY_NONE,
    RESIDENCY_MODE_EVENTS,
    RESIDENCY_ONE_THREAD_EVENT,
    RESIDENCY_SWITCHES,
    RESIDENCY_ESTIMATE,
    RESIDENCY_SOURCES
} ResidencySource;

/* Which metrics there are, on this machine or in this recording, and where each comes from. */
typedef struct {
    int count; /* METRIC_FIRST_EXTRA and the extra events */
    Source source[METRIC_LIMIT];
    char extra_name[METRIC_LIMIT - METRIC_FIRST_EXTRA][96];
} MetricSet;

extern const char *const origin_names[];
extern const char *const residency_names[RESIDENCY_SOURCES];

/* An extra event's column and title are its name. */
MetricInfo metric_info(const MetricSet *set, Metric metric);
void metric_set_source(MetricSet *set, Metric metric, Origin origin, const char *note);
void values_clear(Values *values);

static inline bool metric_present(const MetricSet *set, Metric metric)
{
    return set->source[metric].origin != ORIGIN_MISSING;
}

/* A sum that is missing until something measured is added. */
static inline void value_add(double *sum, double value)
{
    if (!isnan(value))
        *sum = isnan(*sum) ? value : *sum + value;
}
