/* The table of metrics: what is measured in each tick. The totals, the recordings, the screen, the
 * help and the report all work from it. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    METRIC_JOB_PCT,
    METRIC_OTHER_PCT,
    METRIC_CLIENT_PCT,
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
    METRIC_CELSIUS,
    METRIC_PROGRESS_PCT,
    METRIC_FIRST_EXTRA, /* the events that the user adds with -e */
    METRIC_LIMIT = METRIC_FIRST_EXTRA + 12
} Metric;

enum { SMT_MODES = 4 }; /* METRIC_SMT1_PCT + i is the share of mode 1 << i */

typedef uint64_t MetricMask;
#define METRIC_BIT(metric) ((MetricMask)1 << (metric))

/* The column of an event from -e is named by this prefix and the event. */
#define EVENT_COLUMN_PREFIX "event:"

/* What each part counts for, in a mean over ticks or over CPUs. */
typedef enum {
    WEIGHT_JOB_TIME,
    WEIGHT_TIME,
    WEIGHT_DENOMINATOR, /* of its formula, so that IPC is all instructions over all cycles */
    WEIGHT_LATEST_ONLY,
} Weight;

typedef struct {
    const char *column; /* in recordings and JSON */
    const char *title;  /* on the screen, where counts are shown per second */
    const char *help;
    const char *unit;
    const char *name;         /* in sentences, if not the column */
    const char *label;        /* on a chart's axis */
    const char *total_title;  /* over a count for a whole run */
    const char *report_title; /* in the report's table of counters; NULL leaves it out */
    int decimals;             /* in recordings */

    bool is_count; /* adds up over ticks and CPUs; the others are means */
    Weight weight;
    struct {
        Metric numerator, denominator;
        double factor;    /* 0 for a metric that has no formula */
        const char *note; /* the formula in words */
    } formula;

    bool machine_wide; /* only totals carry it */
    int smt_mode;      /* 1, 2, 4 or 8 for the share of an SMT mode */
    /* As the terminal narrows, the columns of the highest rank go first. 0 is no column. */
    int cpu_rank, run_rank;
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

/* What a recording keeps of the sources. A value that is in no mask was measured. */
typedef struct {
    MetricMask estimated, derived, substituted;
} Origins;

extern const char *const origin_names[];
extern const char *const residency_names[RESIDENCY_SOURCES];

/* The events from -e share one row, without a name. */
const MetricInfo *metric_row(Metric metric);
/* The same with such an event's name as its column and titles. */
MetricInfo metric_info(const MetricSet *set, Metric metric);
enum { METRIC_COLUMN_MAX = 104 };
/* The column's whole name: an event's has EVENT_COLUMN_PREFIX. */
char *metric_column(const MetricSet *set, Metric metric, char name[METRIC_COLUMN_MAX]);
/* Whether it is a percentage. */
bool metric_is_share(Metric metric);
/* False for a mode that cores of so many threads cannot be in. */
bool metric_possible(Metric metric, int max_smt);

/* Works out each value that is missing and has a formula. */
void metric_apply_formulas(Values *values);
/* Gives each metric that has a formula its source, from those of its terms. */
void metric_name_formula_sources(MetricSet *set);
void metric_set_source(MetricSet *set, Metric metric, Origin origin, const char *note);
Origins metric_origins(const MetricSet *set);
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
