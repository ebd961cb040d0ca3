#include "model/quantity.h"

#include <fnmatch.h>
#include <string.h>

#include "base/choice.h"
#include "base/memory.h"
#include "base/text.h"

static double joules_per_operation(const RunFigures *run, const double *of);

static double watts_above_idle(const RunFigures *run, const double *of)
{
    return of[METRIC_WATTS] - run->idle_watts;
}

static double joules_above_idle(const RunFigures *run, const double *of)
{
    return of[METRIC_JOULES] - run->idle_watts * of[QUANTITY_TIME];
}

static double energy_delay(const RunFigures *run, const double *of)
{
    (void)run;
    return of[METRIC_JOULES] * of[QUANTITY_TIME];
}

/* The rows below METRIC_LIMIT are made from the table of metrics. */
static QuantityInfo quantities[QUANTITIES] = {
    [QUANTITY_TIME] = {"elapsed_s", "time", "SECONDS", "Elapsed time (s)", .unit = "s"},
    [QUANTITY_WATTS_ABOVE_IDLE] = {"watts_above_idle", "net power", "NET W", "Power above idle (W)",
                                   "W", .formula = watts_above_idle},
    [QUANTITY_JOULES_ABOVE_IDLE] = {"joules_above_idle", "net energy", "NET J",
                                    "Energy above idle (J)", "J", .formula = joules_above_idle},
    [QUANTITY_ENERGY_DELAY] = {"energy_delay", "energy-delay product", "EDP",
                               "Energy-delay product (J s)", "J s", .formula = energy_delay},
    [QUANTITY_JOULES_PER_OPERATION] = {"joules_per_operation", "energy per operation", "J PER OP",
                                       "Energy per operation (J)", "J",
                                       .formula = joules_per_operation},
    [QUANTITY_DISTANCE] = {"distance", "distance", "DISTANCE", "Distance from the ideal",
                           .unit = ""},
};

static int count = QUANTITY_FIRST_JOB_METRIC;

/* By the first of the job's metrics that is a rate. */
static double joules_per_operation(const RunFigures *run, const double *of)
{
    for (Quantity quantity = QUANTITY_FIRST_JOB_METRIC; quantity < count; quantity++) {
        double rate = run->job_metrics[quantity - QUANTITY_FIRST_JOB_METRIC];
        if (quantities[quantity].is_rate && rate > 0)
            return of[METRIC_WATTS] / rate;
    }
    return NAN;
}

int quantity_count(void)
{
    return count;
}

QuantityInfo quantity_info(Quantity quantity)
{
    if (quantity >= METRIC_FIRST_EXTRA)
        return quantities[quantity];
    MetricInfo metric = metric_info(NULL, quantity);
    const char *name = metric.name ? metric.name : metric.column;
    return (QuantityInfo){metric.column, name, metric.total_title,
                          metric.label ? metric.label : name,
                          .unit = metric.unit ? metric.unit : ""};
}

bool quantity_find(const char *name, Quantity *quantity, Error *error)
{
    const char *names[QUANTITIES];
    for (*quantity = count - 1; *quantity >= 0; --*quantity) {
        QuantityInfo info = quantity_info(*quantity);
        if (info.name && (strcasecmp(name, info.name) == 0 || strcasecmp(name, info.column) == 0))
            return true;
        names[count - 1 - *quantity] =
            *quantity >= QUANTITY_FIRST_JOB_METRIC ? info.name : info.column;
    }
    return choice_among(name, names, count, quantity, error) ||
           error_set(
               error,
               "a figure of your own needs --metric or, in a table, a column named metric:NAME; %s",
               error->message);
}

/* Only its name tells a rate from a score or a latency. */
static bool sounds_like_rate(const char *name)
{
    static const char *const patterns[] = {
        "?ps",   "??ps",      "*[_.-]?ps",    "?ps[_.-]*",    "*flops",   "*per[_-]s",
        "*rate", "ops[_.-]*", "*per[_-]sec*", "*throughput*", "*persec*",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

bool quantity_add_job_metric(const char *name, Quantity *quantity, Error *error)
{
    for (*quantity = QUANTITY_FIRST_JOB_METRIC; *quantity < count; ++*quantity)
        if (strcasecmp(quantities[*quantity].name, name) == 0)
            return true;
    if (!choice_check_name(name, error))
        return false;
    if (count == QUANTITIES)
        return error_set(error, "the limit is %d metrics", JOB_METRICS_LIMIT);
    const char *kept = must_strdup(name);
    quantities[count++] = (QuantityInfo){must_format(JOB_METRIC_COLUMN_PREFIX "%s", name),
                                         kept,
                                         kept,
                                         kept,
                                         kept,
                                         .is_rate = sounds_like_rate(name)};
    return true;
}

double quantity_seconds(const Run *run)
{
    return run->context->projected_s > 0 ? run->context->projected_s : run->elapsed_s;
}

/* Watts or joules give the other. A sensor that reads zero for a whole run measured nothing. */
static double joules_of(const Run *run, const double *of)
{
    double joules =
        isnan(of[METRIC_JOULES]) ? of[METRIC_WATTS] * run->elapsed_s : of[METRIC_JOULES];
    if (!(joules > 0) || run->flags & FLAG_FROZEN_SENSOR)
        return NAN;
    return run->context->projected_s > 0 ? joules * run->context->projected_s / run->elapsed_s
                                         : joules;
}

double quantity_joules(const Run *run)
{
    const RunFigures figures = run_figures(run);
    return joules_of(run, figures.total.of);
}

void quantities_of_run(const Run *run, double of[QUANTITIES])
{
    const RunFigures figures = run_figures(run);
    Values total = figures.total;
    metric_apply_formulas(&total);
    memcpy(of, total.of, sizeof total.of);
    of[QUANTITY_TIME] = quantity_seconds(run);
    of[METRIC_JOULES] = joules_of(run, figures.total.of);
    if (run->flags & FLAG_FROZEN_SENSOR || !(of[METRIC_WATTS] > 0))
        of[METRIC_WATTS] = of[METRIC_JOULES] / of[QUANTITY_TIME];
    for (Quantity quantity = QUANTITY_TIME + 1; quantity < QUANTITY_FIRST_JOB_METRIC; quantity++)
        of[quantity] =
            quantities[quantity].formula ? quantities[quantity].formula(&figures, of) : NAN;
    memcpy(of + QUANTITY_FIRST_JOB_METRIC, figures.job_metrics, sizeof figures.job_metrics);
}

double quantity_distance(const double of[QUANTITIES], double least_s, double least_joules)
{
    return hypot(of[QUANTITY_TIME] / least_s, of[METRIC_JOULES] / least_joules) / M_SQRT2;
}

double quantity_of_run(const Run *run, Quantity quantity)
{
    if (quantity == QUANTITY_TIME)
        return quantity_seconds(run);
    if (quantity == METRIC_JOULES)
        return quantity_joules(run);
    double of[QUANTITIES];
    quantities_of_run(run, of);
    return of[quantity];
}
