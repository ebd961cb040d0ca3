/* What decides the next run. A sweep is one kind of plan. A kind embeds Plan as its first member.
 */
#pragma once

#include "model/goal.h"
#include "model/run.h"
#include "model/tune_board.h"

enum { UNTRIED_TEXT_MAX = 400 };

typedef struct {
    Setting setting;
    unsigned flags;      /* that the run starts with, such as FLAG_WARMUP */
    double time_limit_s; /* the job is stopped then, and its time is only a bound; 0 for none */
    /* Likewise, or 0. With both, it is stopped once the squares of its shares of them add up to 1.
     */
    double joules_limit;
    bool is_trial;   /* at its time limit the run is a result, judged by its progress */
    double deadline; /* on clock_seconds, or 0: the job is stopped then, as by the user */
    /* A run may outlive its plan, so the note's texts are kept here: see planned_search_note. */
    SearchNote search;
    char goal[GOAL_TEXT_MAX], untried[UNTRIED_TEXT_MAX];
} PlannedRun;

static inline SearchNote planned_search_note(const PlannedRun *planned)
{
    SearchNote note = planned->search;
    note.goal = planned->goal;
    note.untried = planned->untried;
    return note;
}

typedef struct {
    int done, total;     /* runs; the total may be an estimate, and is 1 for a single run */
    double seconds_left; /* an estimate, or NAN */
} PlanProgress;

typedef struct Plan Plan;
struct Plan {
    /* Called once before each run, with *next all zero. False when the plan is complete. */
    bool (*next)(Plan *self, PlannedRun *next);
    /* The result of the run that `next` gave, whatever its flags; `run` lasts only for this call.
     * `cost_s` is the time since the last result, with hooks and switching the machine. */
    void (*finished)(Plan *self, const Run *run, double cost_s);
    /* Takes in a recording's runs, before the first `next`. An SMT level of 0 is `machine_smt`. */
    void (*resume)(Plan *self, const RunList *runs, int machine_smt);
    PlanProgress (*progress)(const Plan *self);
    /* What it will do, in one line. */
    void (*describe)(const Plan *self, char *text, size_t size);
    void (*free)(Plan *self);
    const TuneBoard *board; /* NULL unless it is a search */
    Setting leader;         /* of a search: the best so far */
    char ending[200];       /* why `next` ended it early, or "" */
};
