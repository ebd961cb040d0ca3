/* The runs of one job on one machine, grouped by setting, with the statistics of each group and the
 * verdicts. study_list.h builds them, and doc/report.md explains the method. */
#pragma once

#include "analysis/statistics.h"
#include "model/goal.h"

/* The runs of one setting that count: see run_is_result. There is at least one. */
typedef struct {
    Setting setting;
    const Run **runs;
    size_t run_count;
    unsigned flags; /* of any of them */
    Summary of[QUANTITIES];
    double speedup;      /* over the study's first group */
    double smt_gain_pct; /* in speed, over the fastest group at SMT1; NAN at SMT1 or without it */
    const Requirement
        *unmet;       /* the first that its means do not meet, which rules it out; or NULL */
    bool best[GOALS]; /* the verdict's choice, or tied with it */
    bool pareto;      /* no group takes both less time and less energy */
} Group;

typedef struct {
    Quantity quantity;
    const Group *choice; /* with the best mean; NULL if there is no candidate */
    size_t candidates;   /* groups that have the quantity and are not ruled out */
    size_t ties;         /* other groups that cannot be told from the choice */
    bool tested;         /* false if no group was repeated: a tie is then UNTESTED_TIE_PCT */
} Verdict;

/* Of a study whose runs smtmon tune chose: see tuning.h. */
typedef struct {
    const SearchNote *note;     /* of the latest run; NULL if the study was not tuned */
    size_t tried;               /* settings, those that were stopped or failed included */
    const Run *default_run;     /* NULL if the default setting was not tried */
    const Run *last_confirming; /* may be NULL */
    bool is_confirmed;          /* the verdict's choice is that run's setting */
    bool is_extrapolated;       /* from trials */
    double gain_pct;            /* of the choice over the default; NAN if that is not known */
    bool gain_is_bound;         /* the default was stopped early, so the gain is at least that */
    const Group *fewest;        /* in threads, of those within the tolerance of the choice */
} Tuning;

enum { UNTESTED_TIE_PCT = 5, ANY_SMT = -1 };

typedef struct {
    const Run *first; /* for its host, command and so on */
    const Run **runs; /* those of the groups, then the rest, in order */
    size_t run_count, result_count;
    unsigned flags; /* of any run */
    Group *groups;  /* in the order of setting_compare; there may be none */
    size_t group_count;
    DimensionMask varying;   /* in which its runs differ */
    DimensionMask notable;   /* those, and the ones that are set: the columns of a table */
    Dimension axis;          /* along which neighbouring groups form curves: usually the threads */
    Aim aim;                 /* of its latest run */
    const char *withheld;    /* why there is no verdict at all, to follow "since"; or NULL */
    Verdict verdicts[GOALS]; /* without a choice for a goal that the aim does not include */
    Tuning tuning;
} Study;

/* NULL if no run of that setting counts. */
const Group *study_group(const Study *study, const Setting *setting);
/* The group with the lowest mean at an SMT level, or at ANY_SMT. May be NULL. */
const Group *study_lowest(const Study *study, Quantity quantity, int smt);
/* The same for the best mean by a goal, among its candidates. */
const Group *study_best(const Study *study, Goal goal, int smt);
bool study_is_candidate(const Study *study, const Group *group, Goal goal);
/* The goals whose verdicts a reader is given, the aim's first. Returns how many. */
int study_goals_shown(const Study *study, Goal shown[GOALS]);
/* The quantity that tables and charts lead with: the job's metric if that is the goal, else time.
 */
Quantity study_main_quantity(const Study *study);

#define study_for_each(group, study)                                                               \
    for (Group * (group) = (study)->groups; (group) < (study)->groups + (study)->group_count;      \
         (group)++)
