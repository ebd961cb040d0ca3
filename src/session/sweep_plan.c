#include "session/sweep_plan.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "session/sweep.h"

enum { WORTH_TUNING = 20 }; /* settings */

typedef struct {
    Plan plan;
    Sweep sweep;
} SweepPlan;

static bool next(Plan *plan, PlannedRun *run)
{
    bool warmup;
    const Setting *setting = sweep_next(&((SweepPlan *)plan)->sweep, &warmup);
    if (setting)
        *run = (PlannedRun){*setting, .flags = warmup ? FLAG_WARMUP : 0};
    return setting;
}

/* A sweep repeats a run that was suspended. A single run is the user's job, and is done once. */
static void finished(Plan *plan, const Run *run, double cost_s)
{
    Sweep *sweep = &((SweepPlan *)plan)->sweep;
    bool repeat = run->flags & FLAG_SUSPENDED && !(run->flags & FLAG_WARMUP) && sweep->total > 1;
    if (!repeat)
        sweep_finish_run(sweep, cost_s);
}

static void resume(Plan *plan, const RunList *runs, int machine_smt)
{
    sweep_skip_done(&((SweepPlan *)plan)->sweep, runs, machine_smt);
}

static PlanProgress progress(const Plan *plan)
{
    const Sweep *sweep = &((const SweepPlan *)plan)->sweep;
    return (PlanProgress){sweep->done, sweep->total, sweep_seconds_left(sweep)};
}

static void describe(const Plan *plan, char *text, size_t size)
{
    const Sweep *sweep = &((const SweepPlan *)plan)->sweep;
    text_format(text, size, "Sweep of %d setting%s: %d runs", sweep->count,
                sweep->count > 1 ? "s" : "", sweep->total);
    if (sweep->done)
        text_append(text, size, ", with %d left", sweep->total - sweep->done);
    if (sweep->count >= WORTH_TUNING)
        text_append(text, size, ". smtmon tune finds the best of them in far fewer.");
}

static void free_plan(Plan *plan)
{
    sweep_free(&((SweepPlan *)plan)->sweep);
    free(plan);
}

static Plan *wrap(Sweep sweep)
{
    SweepPlan *self = must_calloc(1, sizeof *self);
    *self = (SweepPlan){{next, finished, resume, progress, describe, .free = free_plan}, sweep};
    return &self->plan;
}

Plan *sweep_plan_of_options(const Options *options, Setting *first, Error *error)
{
    Sweep sweep;
    if (!sweep_plan(&sweep, options, error))
        return NULL;
    *first = sweep.points[0].setting;
    return wrap(sweep);
}

Plan *sweep_plan_of_settings(const Setting *settings, int count, int repeat)
{
    Sweep sweep;
    sweep_of_settings(&sweep, settings, count, repeat);
    return wrap(sweep);
}
