/* The table of quantities: the figures of a whole run, which a study summarises and a goal or a
 * requirement can name. Every metric is one. Each --metric adds a row, which lasts until the
 * program ends. */
#pragma once

#include "base/error.h"
#include "model/run.h"

typedef int Quantity; /* below METRIC_LIMIT, the Metric of that number */
enum {
    QUANTITY_TIME = METRIC_LIMIT,
    QUANTITY_WATTS_ABOVE_IDLE,
    QUANTITY_JOULES_ABOVE_IDLE,
    QUANTITY_ENERGY_DELAY,
    QUANTITY_JOULES_PER_OPERATION,
    QUANTITY_DISTANCE, /* from zero time and energy: 1 if the best at both. The study works it out
                        */
    QUANTITY_FIRST_JOB_METRIC,
    QUANTITIES = QUANTITY_FIRST_JOB_METRIC + JOB_METRICS_LIMIT
};

#define JOB_METRIC_COLUMN_PREFIX "metric:"

typedef struct {
    const char *column; /* in JSON, and for a job's metric in the runs file */
    const char *name;   /* in sentences, and after --require */
    const char *title;  /* over a column of a table */
    const char *label;  /* on a chart's axis */
    const char *unit;
    /* From the run, and from the quantities before this one. */
    double (*formula)(const RunFigures *run, const double *of);
    bool is_rate; /* operations per second */
} QuantityInfo;

/* One more than the last quantity in use. */
int quantity_count(void);
/* Not for the events of -e, whose names are a MetricSet's. */
QuantityInfo quantity_info(Quantity quantity);
/* By name or column. A job's metric comes before a quantity of the same name. */
bool quantity_find(const char *name, Quantity *quantity, Error *error);
/* Finds the row of a figure that the job prints, or adds it. */
bool quantity_add_job_metric(const char *name, Quantity *quantity, Error *error);

/* Two of the quantities, for less work than all of them. */
double quantity_seconds(const Run *run);
double quantity_joules(const Run *run);
/* Fills in the first quantity_count() of `of`; NAN where the run does not give one. */
void quantities_of_run(const Run *run, double of[QUANTITIES]);
/* One of them, by the cheapest way. */
double quantity_of_run(const Run *run, Quantity quantity);
/* QUANTITY_DISTANCE, given the least time and the least energy of any setting. */
double quantity_distance(const double of[QUANTITIES], double least_s, double least_joules);
