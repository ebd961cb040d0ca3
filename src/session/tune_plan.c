#include "session/tune_plan.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/disturbance.h"
#include "analysis/study_list.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"
#include "session/tune_progress.h"

/* A job of a few milliseconds is not stopped for the jitter of starting it. */
static const double shortest_lag_s = 0.01;

enum { SETTINGS_FOR_OBJECTION = 6 }; /* with fewer, the next runs may still lift it */

typedef struct {
    Plan plan;
    const Options *options;
    Aim aim;
    TuneSpace space;
    TuneBoard board;
    double ends_at; /* when the budget is spent, on clock_seconds */

    RunList runs;
    double overhead_s; /* of the latest run: its hooks, and switching the machine */

    /* These follow from `runs`. */
    SearchRun *seen; /* with room for one more */
    int seen_count;
    double least_s, least_joules; /* of any setting: the balance goal's units */
    bool is_futile;               /* the runs cannot be compared, so more of them are of no use */
    SearchStep step;
} TunePlan;

static Quantity goal_quantity(const TunePlan *self)
{
    return aim_quantity(&self->aim, self->aim.goal);
}

static double value_of(const TunePlan *self, const Run *run)
{
    double of[QUANTITIES];
    quantities_of_run(run, of);
    of[QUANTITY_DISTANCE] = quantity_distance(of, self->least_s, self->least_joules);
    return of[goal_quantity(self)];
}

/* A ratio, so that it is as noisy as the figure is. NAN if the figure was not measured. */
static double shortfall_of(const Study *study, const Run *run, const Requirement *unmet)
{
    double value = study_value(study, run, unmet->quantity);
    double unit = fmin(fabs(value), fabs(unmet->bound));
    return requirement_met(unmet, value) ? 1 : 1 + fabs(value - unmet->bound) / (unit ? unit : 1);
}

/* False for a run that tells the search nothing. */
static bool see_run(const TunePlan *self, const Study *study, const Run *run, SearchRun *seen)
{
    *seen = (SearchRun){.value = value_of(self, run),
                        .seconds = run->elapsed_s,
                        .confirming = run->context->search.step == STEP_CONFIRM,
                        .is_disturbed = run->flags & DISTURBING_FLAGS};
    if (run->flags & (FLAG_WARMUP | FLAG_SUSPENDED) ||
        !tune_space_point(&self->space, &run->context->setting, &seen->point))
        return false;
    if (run->flags & FLAG_STOPPED && !(run->flags & (FLAG_CUT_SHORT | FLAG_FAILED)))
        return false;
    const Group *group = study_group(study, &run->context->setting);
    if (run_is_result(run) && isfinite(seen->value))
        seen->outcome = group && group->unmet ? SEARCH_UNSUITABLE : SEARCH_MEASURED;
    else if (run->flags & FLAG_CUT_SHORT && isfinite(seen->value) &&
             self->space.problem.stops_early)
        seen->outcome = SEARCH_STOPPED;
    else
        seen->outcome = SEARCH_FAILED;
    if (group && seen->outcome == SEARCH_UNSUITABLE)
        seen->shortfall = shortfall_of(study, run, group->unmet);
    return true;
}

static void see_runs(TunePlan *self)
{
    StudyList studies;
    study_list_build(&studies, &self->runs);
    const Study *study = studies.count ? &studies.items[studies.count - 1] : NULL;
    self->least_s = study ? study->least_time : NAN;
    self->least_joules = study ? study->least_joules : NAN;
    self->is_futile =
        study && study->objection.kind && study->group_count >= SETTINGS_FOR_OBJECTION;
    self->seen = must_realloc(self->seen, self->runs.count + 1, sizeof *self->seen);
    self->seen_count = 0;
    for (size_t i = 0; study && i < self->runs.count; i++)
        self->seen_count +=
            see_run(self, study, &self->runs.items[i], &self->seen[self->seen_count]);
    study_list_free(&studies);
}

static double run_cost_s(const TunePlan *self)
{
    return self->step.leader_s + self->overhead_s;
}

static void confirm_leader(SearchStep *step, int runs)
{
    step->phase = SEARCH_CONFIRM;
    step->point = step->leader;
    step->stop_at = INFINITY;
    step->runs_left = runs;
}

/* The user came to tune something else, the command does not name the thread count, and the job
 * used one CPU at most. On a large machine, most runs would be spent to confirm a flat curve. */
static bool threads_are_irrelevant(const TunePlan *self)
{
    const ValueList *lists = self->options->lists;
    bool has_other_list = false;
    for (int dimension = DIMENSION_MAX_FREQ; dimension < dimension_count(); dimension++)
        has_other_list |= lists[dimension].count > 1;
    if (!has_other_list || lists[DIMENSION_THREADS].given || lists[DIMENSION_SMT].given ||
        !self->runs.count)
        return false;
    for (size_t i = 0; i < self->runs.count; i++) {
        const Run *run = &self->runs.items[i];
        double load = run_cpu_s(run) / run->elapsed_s;
        bool is_serial =
            load < (run_figures(run).busy_threads > 1.5 ? 0.2 : 1.1); /* not just short of CPUs */
        if (run->flags & FLAG_FAILED || strcasestr(run->context->command, "threads") || !is_serial)
            return false;
    }
    return true;
}

static void choose_step(TunePlan *self)
{
    Search search;
    SearchStep *step = &self->step;
    see_runs(self);
    tune_space_hold_threads(&self->space, threads_are_irrelevant(self));
    search_open(&search, &self->space.problem, self->seen, self->seen_count);
    *step = search_next(&search);
    if (search.leader) {
        int owed = self->options->repeat - search.leader->confirmations;
        bool is_last = self->ends_at - clock_seconds() < 2.2 * run_cost_s(self);
        if (step->phase == SEARCH_DONE ? owed > 0 : is_last)
            confirm_leader(step, step->phase == SEARCH_DONE ? owed : 1);
    }
    if (step->has_leader)
        self->plan.leader = tune_space_setting(&self->space, &step->leader);
    tune_board_fill(&self->board, &self->space, &search, step);
    search_close(&search);
}

/* Time and energy both grow while a run lasts, so each goal made of them has a limit. */
static void set_limits(const TunePlan *self, PlannedRun *run)
{
    double stop_at = self->step.stop_at, trial_s = self->options->tune.trial_s;
    Quantity quantity = goal_quantity(self);
    if (run->flags & FLAG_WARMUP)
        stop_at *= 3; /* it is expected to be slow */
    if (isfinite(stop_at) && quantity == QUANTITY_TIME) {
        run->time_limit_s = fmax(stop_at, self->step.leader_s + shortest_lag_s);
    } else if (isfinite(stop_at) && quantity == METRIC_JOULES) {
        run->joules_limit = stop_at;
    } else if (isfinite(stop_at)) {
        run->time_limit_s = M_SQRT2 * stop_at * self->least_s;
        run->joules_limit = M_SQRT2 * stop_at * self->least_joules;
    }
    if (trial_s && !(run->time_limit_s && run->time_limit_s < trial_s)) {
        run->is_trial = true;
        run->time_limit_s = trial_s;
        run->joules_limit = 0;
    }
}

static bool needs_warmup(const TunePlan *self)
{
    SearchPoint point;
    int left = self->options->warmup;
    for (size_t i = 0; i < self->runs.count; i++) {
        const Run *run = &self->runs.items[i];
        left -= run->flags & FLAG_WARMUP &&
                tune_space_point(&self->space, &run->context->setting, &point) &&
                search_point_equal(&point, &self->step.point);
    }
    return left > 0;
}

static void note_step(TunePlan *self, PlannedRun *run)
{
    static const TuneStep steps[] = {[SEARCH_EXPLORE] = STEP_EXPLORE,
                                     [SEARCH_REPEAT] = STEP_REPEAT,
                                     [SEARCH_TRIM] = STEP_TRIM,
                                     [SEARCH_CONFIRM] = STEP_CONFIRM};
    self->seen[self->seen_count].point = self->step.point;
    const SearchPoint *baseline = self->space.problem.baseline;
    run->search = (SearchNote){steps[self->step.phase],
                               baseline && search_point_equal(baseline, &self->step.point),
                               (int)fmin(tune_space_size(&self->space), 1e9),
                               .tolerance_pct = self->options->tune.tolerance_pct};
    goal_option(&self->aim, self->aim.goal, run->goal);
    tune_space_untried(&self->space, self->seen, self->seen_count + 1, run->untried);
}

/* Why no search can work on this job, judging by its runs so far; or NULL. */
static const char *obstacle(const TunePlan *self)
{
    if (self->is_futile)
        return "these runs cannot be compared; the verdict says why";
    if (self->step.has_leader || !self->runs.count)
        return NULL;
    const Run *last = &self->runs.items[self->runs.count - 1];
    if (run_is_result(last) && !isfinite(value_of(self, last)))
        return "the goal's figure was not measured";
    if (last->flags & FLAG_CUT_SHORT && self->options->tune.trial_s &&
        isnan(run_figures(last).total.of[METRIC_PROGRESS_PCT]))
        return "the job reported no progress within --trial; see SMTMON_PROGRESS_FD in man smtmon";
    return NULL;
}

static bool next(Plan *plan, PlannedRun *run)
{
    TunePlan *self = (TunePlan *)plan;
    if (obstacle(self)) {
        text_format(plan->ending, sizeof plan->ending, "Cannot tune: %s", obstacle(self));
        return false;
    }
    if (self->step.phase == SEARCH_DONE) {
        if (self->step.is_unsure)
            text_format(plan->ending, sizeof plan->ending,
                        "The runs vary so much that %d of them could not rule out every rival",
                        self->seen_count);
        return false;
    }
    if (clock_seconds() + (self->step.has_leader ? run_cost_s(self) : 0) > self->ends_at) {
        text_format(plan->ending, sizeof plan->ending,
                    "The budget is spent, so this is the best so far");
        return false;
    }
    *run = (PlannedRun){.setting = tune_space_setting(&self->space, &self->step.point)};
    note_step(self, run);
    run->deadline = isfinite(self->ends_at) ? self->ends_at : 0;
    if (needs_warmup(self))
        run->flags = FLAG_WARMUP;
    set_limits(self, run);
    return true;
}

static void finished(Plan *plan, const Run *run, double cost_s)
{
    TunePlan *self = (TunePlan *)plan;
    if (self->runs.count) /* the first also waited for the idle power to be measured */
        self->overhead_s = fmax(cost_s - run->elapsed_s, 0);
    run_list_copy(&self->runs, run);
    choose_step(self);
}

static void resume(Plan *plan, const RunList *runs, int machine_smt)
{
    TunePlan *self = (TunePlan *)plan;
    (void)machine_smt;
    for (size_t i = 0; i < runs->count; i++)
        run_list_copy(&self->runs, &runs->items[i]);
    choose_step(self);
}

static PlanProgress progress(const Plan *plan)
{
    const TunePlan *self = (const TunePlan *)plan;
    int done = (int)self->runs.count,
        left = self->step.phase == SEARCH_DONE ? 0 : self->step.runs_left;
    double seconds = fmin(left * run_cost_s(self), fmax(self->ends_at - clock_seconds(), 0));
    return (PlanProgress){done, done + left < 2 ? 2 : done + left,
                          isfinite(seconds) ? seconds : NAN};
}

static void describe(const Plan *plan, char *text, size_t size)
{
    const TunePlan *self = (const TunePlan *)plan;
    const TuneOptions *tune = &self->options->tune;
    char goal[GOAL_TEXT_MAX], lists[UNTRIED_TEXT_MAX];
    double count = tune_space_size(&self->space);
    text_format(text, size, "Tuning for \"%s\" among %.0f setting%s",
                aim_title(&self->aim, self->aim.goal, goal), count, count > 1 ? "s" : "");
    if (*tune_space_untried(&self->space, NULL, 0, lists))
        text_append(text, size, " (%s)", lists);
    text_append(text, size, ": about %d runs, and at most %d", progress(plan).total,
                search_run_limit(&self->space.problem));
    if (tune->trial_s)
        text_append(text, size, ", of up to %g s each", tune->trial_s);
    if (tune->budget_s)
        text_append(text, size, ", within %g s", tune->budget_s);
    text_append(text, size,
                self->space.problem.stops_early ? ". A run that has lost is stopped." : ".");
}

static void free_plan(Plan *plan)
{
    TunePlan *self = (TunePlan *)plan;
    tune_space_close(&self->space);
    run_list_free(&self->runs);
    free(self->seen);
    free(self);
}

Plan *tune_plan_open(const Options *options, const Topology *topology, const Setting *base)
{
    Error already_reported;
    TunePlan *self = must_calloc(1, sizeof *self);
    self->plan =
        (Plan){next, finished, resume, progress, describe, free_plan, .board = &self->board};
    self->plan.leader = *base;
    self->options = options;
    self->ends_at = options->tune.budget_s ? clock_seconds() + options->tune.budget_s : INFINITY;
    aim_parse(&self->aim, options->goal, options->require, &already_reported);
    tune_space_open(&self->space, options, topology, base);
    SearchProblem *problem = &self->space.problem;
    Quantity quantity = goal_quantity(self);
    problem->tolerance = options->tune.tolerance_pct / 100;
    problem->maximise = goals[self->aim.goal].maximise;
    problem->stops_early =
        !options->tune.full_runs && !problem->maximise &&
        (quantity == QUANTITY_TIME || quantity == METRIC_JOULES || quantity == QUANTITY_DISTANCE);
    choose_step(self);
    return &self->plan;
}
