/* Runs, grouped by job, machine and setting, with the statistics of each group and the verdict.
 * doc/report.md explains the method. */
#pragma once

#include "analysis/statistics.h"
#include "model/run.h"

/* What is summarised over runs: any Metric, or one of these. */
enum {
    QUANTITY_TIME = METRIC_LIMIT,
    QUANTITY_WATTS_ABOVE_IDLE,
    QUANTITY_JOULES_ABOVE_IDLE,
    QUANTITY_ENERGY_DELAY, /* joules times seconds */
    QUANTITY_DISTANCE,     /* from zero time and energy; 1 if the best at both, else more */
    QUANTITIES
};

typedef enum { GOAL_FASTEST, GOAL_LEAST_ENERGY, GOAL_BALANCED, GOALS } Goal;

/* The quantity that each goal wants least of. */
extern const int goal_quantities[GOALS];

/* The runs of one setting that count: see run_is_result. There is at least one. */
typedef struct {
    Setting setting;
    const Run **runs;
    size_t run_count;
    unsigned flags; /* of any of them */
    Summary of[QUANTITIES];
    double speedup;      /* over the study's first group */
    double smt_gain_pct; /* in speed, over the fastest group at SMT1; NAN at SMT1 or without it */
    bool best[GOALS];    /* the verdict's choice, or tied with it */
    bool pareto;         /* no group takes both less time and less energy */
} Group;

typedef struct {
    const Group *choice; /* with the lowest mean; NULL if no group has the quantity */
    size_t candidates;   /* groups that have the quantity */
    size_t ties;         /* other groups that cannot be told from the choice */
    bool tested;         /* false if no group was repeated: a tie is then UNTESTED_TIE_PCT */
} Verdict;

enum { UNTESTED_TIE_PCT = 5 };

/* One command on one machine. */
typedef struct {
    const Run *first; /* for its host, command and so on */
    const Run **runs; /* those of the groups, then the rest, in order */
    size_t run_count, result_count;
    unsigned flags; /* of any run */
    Group *groups;  /* by SMT level, method, placement, frequency cap, then threads; may be none */
    size_t group_count;
    Verdict verdicts[GOALS];
} Study;

typedef struct {
    Study *items; /* in the order of their first runs */
    size_t count;
    const Run **runs;
} StudyList;

/* The result points into `runs`, so build it again when they change. Takes O(n log n). */
void study_list_build(StudyList *studies, const RunList *runs);
void study_list_free(StudyList *studies);
/* Where a run of that list, or one like it, belongs. NULL if nowhere. */
const Study *study_of_run(const StudyList *studies, const Run *run);
const Group *study_group(const Study *study, const Setting *setting);

/* The group with the lowest mean at an SMT level, or at any for a level of -1. May be NULL. */
const Group *study_lowest(const Study *study, int quantity, int smt);
