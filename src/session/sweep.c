#include "session/sweep.h"

#include <stdlib.h>

#include "base/memory.h"
#include "control/placement.h"

static void allocate(Sweep *sweep, int count, int repeat, int warmup)
{
    *sweep = (Sweep){.count = count, .direction = 1, .total = count * (repeat + warmup)};
    sweep->points = must_calloc((size_t)count, sizeof(SweepPoint));
    for (int i = 0; i < count; i++)
        sweep->points[i] = (SweepPoint){.runs_left = repeat, .warmups_left = warmup};
}

static double count_settings(const Options *options)
{
    double count = 1;
    for (int dimension = 0; dimension < DIMENSION_LIMIT; dimension++)
        count *= options->lists[dimension].count ? options->lists[dimension].count : 1;
    return count;
}

/* Counts through the lists like an odometer, in which what changes the machine turns slowest. */
static Setting nth_setting(const Options *options, int nth)
{
    Setting setting = {0};
    for (int slow = 0; slow < 2; slow++) {
        for (int place = dimension_count() - 1; place >= 0; place--) {
            Dimension dimension = dimension_in_sort_order(place);
            const ValueList *list = &options->lists[dimension];
            if (list->count &&
                (dimension_info(dimension)->application == APPLY_TO_MACHINE) == slow) {
                setting_set(&setting, dimension, list->items[nth % list->count]);
                nth /= list->count;
            }
        }
    }
    return setting;
}

bool sweep_plan(Sweep *sweep, const Options *options, Error *error)
{
    double count = count_settings(options);
    double runs = count * ((double)options->repeat + options->warmup);
    if (runs > RUNS_LIMIT)
        return error_set(error, "that sweep has %.0f runs; the limit is %d", runs, RUNS_LIMIT);
    allocate(sweep, (int)count, options->repeat, options->warmup);
    for (int i = 0; i < sweep->count; i++)
        sweep->points[i].setting = nth_setting(options, i);
    return true;
}

void sweep_of_settings(Sweep *sweep, const Setting *settings, int count, int repeat)
{
    allocate(sweep, count, repeat, 0);
    for (int i = 0; i < count; i++)
        sweep->points[i].setting = settings[i];
}

static bool asked_for(Setting asked, const Run *run, int machine_smt)
{
    CpuSet cpus;
    if (!asked.smt)
        asked.smt = machine_smt;
    if (!asked.threads && cpuset_parse(&cpus, run->context->cpus))
        asked.threads = placement_default_threads(cpuset_count(&cpus), run->context->cpu_quota);
    return setting_equal(&asked, &run->context->setting);
}

void sweep_skip_done(Sweep *sweep, const RunList *runs, int machine_smt)
{
    for (size_t i = 0; i < runs->count; i++) {
        const Run *run = &runs->items[i];
        if (run->flags & (FLAG_WARMUP | FLAG_STOPPED | FLAG_SUSPENDED | FLAG_FAILED))
            continue;
        for (SweepPoint *point = sweep->points; point < sweep->points + sweep->count; point++) {
            if (!point->runs_left || !asked_for(point->setting, run, machine_smt))
                continue;
            point->timed++;
            point->seconds += run->elapsed_s;
            sweep->done++;
            if (--point->runs_left == 0) {
                sweep->done += point->warmups_left;
                point->warmups_left = 0;
            }
            break;
        }
    }
}

const Setting *sweep_next(Sweep *sweep, bool *warmup)
{
    int most_left = 0;
    for (int i = 0; i < sweep->count; i++)
        if (sweep->points[i].runs_left > most_left)
            most_left = sweep->points[i].runs_left;
    if (!most_left)
        return NULL;
    while (sweep->points[sweep->at].runs_left < most_left) {
        int next = sweep->at + sweep->direction;
        if (next < 0 || next >= sweep->count)
            sweep->direction = -sweep->direction;
        else
            sweep->at = next;
    }
    *warmup = sweep->points[sweep->at].warmups_left > 0;
    return &sweep->points[sweep->at].setting;
}

void sweep_finish_run(Sweep *sweep, double seconds)
{
    SweepPoint *point = &sweep->points[sweep->at];
    if (point->warmups_left)
        point->warmups_left--;
    else
        point->runs_left--;
    point->timed++;
    point->seconds += seconds;
    sweep->done++;
}

double sweep_seconds_left(const Sweep *sweep)
{
    /* A setting that has not run yet is taken to be like the last one before it that has. */
    double left = 0, each = NAN;
    for (int i = 0; i < sweep->count && isnan(each); i++)
        if (sweep->points[i].timed)
            each = sweep->points[i].seconds / sweep->points[i].timed;
    for (const SweepPoint *point = sweep->points; point < sweep->points + sweep->count; point++) {
        if (point->timed)
            each = point->seconds / point->timed;
        left += each * (point->runs_left + point->warmups_left);
    }
    return left;
}

void sweep_free(Sweep *sweep)
{
    free(sweep->points);
    *sweep = (Sweep){0};
}
