/* The runs of one job on one machine, grouped by setting, with the statistics of each group and the
 * verdicts. study_list.h builds them, and doc/verdict.md explains the method. */
#pragma once

#include "analysis/statistics.h"
#include "model/goal.h"

/* Whether a run counts or, if not, why. groups.c decides. It takes one byte. */
typedef enum __attribute__((packed)) {
    STANDING_COUNTS,
    STANDING_FLAGGED, /* see run_is_result */
    STANDING_NO_TIME,
    STANDING_THROTTLED,
    STANDING_ODD,        /* far from the other runs of its setting */
    STANDING_SUPERSEDED, /* it picked a tuned study's winner, which fresh runs then measured */
    STANDINGS
} Standing;

typedef struct {
    const char *name; /* beside the run; "" if its flags say it */
    const char *help;
} StandingInfo;

extern const StandingInfo standings[STANDINGS];

/* A run that alone would have decided a requirement the other way. */
typedef struct {
    const Run *run; /* NULL if there is none */
    const Requirement *requirement;
} Overruled;

/* One setting, and its runs that count. */
typedef struct {
    Setting setting;
    const Run **runs;
    size_t run_count;
    unsigned flags;            /* of any of them */
    size_t attempts, failures; /* with the runs that do not count, but without warm-ups */
    const Run *left_out;       /* the last of those, a failure if there is one; may be NULL */
    Summary of[QUANTITIES];
    double cpu_s;        /* the mean CPU time; NAN if it was not recorded */
    double speedup;      /* over the study's first group */
    double smt_gain_pct; /* in speed, over the fastest group at SMT1; NAN at SMT1 or without it */
    const Requirement *unmet; /* the first that it does not meet, which rules it out; or NULL */
    Overruled overruled;
    bool unreliable;     /* ruled out by its failures */
    bool best[GOALS];    /* the verdict's choice, or tied with it */
    bool excused[GOALS]; /* tied because a disturbance may be all that holds it back */
    bool pareto;         /* no group takes both less time and less energy */
} Group;

/* Why a study has no verdict at all. comparable.c decides. */
typedef enum {
    OBJECTION_NONE,
    OBJECTION_OUTSIDE_CPUS,      /* every run of `group`, such as `run` */
    OBJECTION_THROTTLED,         /* the same */
    OBJECTION_FALSE_SIBLINGS,    /* `text` says why */
    OBJECTION_FIRST_RUN,         /* `run` did the work; `amount` is the seconds of the later ones */
    OBJECTION_LATER_RUNS_FAILED, /* all but `run`; `amount` of them at its setting */
    OBJECTION_FIXED_LENGTH,      /* of `amount` seconds */
    OBJECTION_LESS_WORK,         /* in `group` than in `other` */
    OBJECTION_THREADS_IGNORED,   /* `amount` CPUs were busy, from `group` to `other` */
} ObjectionKind;

typedef struct {
    ObjectionKind kind;
    const Run *run;
    const Group *group, *other;
    double amount;
    const char *text;
} Objection;

typedef enum {
    OUTCOME_NONE,      /* there is no candidate */
    OUTCOME_UNTESTED,  /* the leader ran once */
    OUTCOME_UNDECIDED, /* a tie, with too few runs to tell */
    OUTCOME_EQUAL,     /* a tie, shown to be within CLOSE_PCT */
    OUTCOME_WINNER,
} VerdictOutcome;

typedef struct {
    Quantity quantity;
    VerdictOutcome outcome;
    const Group *leader; /* with the best mean; NULL if there is no candidate */
    const Group *choice; /* the leader or, of a tie, the one with the fewest threads */
    size_t candidates;   /* groups that have the quantity and are not ruled out */
    size_t ties;         /* other groups that cannot be told from the choice */
    int more_runs;       /* of each of those, to settle an undecided tie; 0 on a busy machine */
    bool tested;         /* the leader was repeated */
} Verdict;

enum { CLOSE_PCT = 5, ANY_SMT = -1 };

/* Of a study whose runs smtmon tune chose: see tuning.h. */
typedef struct {
    const SearchNote *note;     /* of the latest run; NULL if the study was not tuned */
    const Run *default_run;     /* NULL if the default setting was not tried */
    const Run *last_confirming; /* may be NULL */
    bool is_confirmed;          /* the verdict's choice is that run's setting */
    bool is_extrapolated;       /* from trials */
    double gain_pct;            /* of the choice over the default; NAN if that is not known */
    bool gain_is_bound;         /* the default was stopped early, so the gain is at least that */
    const Group *fewest;        /* in threads, of those within the tolerance of the choice */
} Tuning;

typedef struct {
    const Run *first; /* for its host, command and so on */
    const Run *latest;
    const Run **runs; /* those of the groups, then the rest, in order */
    size_t run_count, result_count;
    unsigned flags; /* of any run */
    Group *groups;  /* in the order of setting_compare; each has a run; there may be none */
    size_t group_count;
    Group *empty_groups; /* the settings that were tried, but have no run that counts */
    size_t empty_group_count;
    const Run *list;                 /* the first of all runs, this study's or not */
    Standing *standings;             /* in the order of that list */
    double least_time, least_joules; /* the lowest means, by which distances are scaled */
    bool is_one_of_several; /* other files of the same job and machine disagree with its own */
    DimensionMask varying;  /* in which its runs differ */
    DimensionMask notable;  /* those, and the ones that are set: the columns of a table */
    Dimension axis;         /* along which neighbouring groups form curves: usually the threads */
    Aim aim;                /* of its latest run */
    Objection objection;
    Verdict verdicts[GOALS]; /* without a choice for a goal that the aim does not include */
    Tuning tuning;
} Study;

static inline Standing *study_standing(const Study *study, const Run *run)
{
    return &study->standings[run - study->list];
}

static inline bool study_counts(const Study *study, const Run *run)
{
    return *study_standing(study, run) == STANDING_COUNTS;
}

/* One run's value of a quantity. */
double study_value(const Study *study, const Run *run, Quantity quantity);
/* What the user has without smtmon, with the same params as `like`: every hardware thread, unpinned
 * and uncapped. A tuning records its own. NULL if no run of it counts, or the runs do not say. */
const Group *study_default(const Study *study, const Group *like);
/* NULL if no run of that setting counts. */
const Group *study_group(const Study *study, const Setting *setting);
/* The same, but it may be an empty group. */
const Group *study_tried_group(const Study *study, const Setting *setting);
/* The first of the job's own figures that was measured, or QUANTITY_TIME. */
Quantity study_first_figure(const Study *study);
/* The group with the lowest mean at an SMT level, or at ANY_SMT. May be NULL. */
const Group *study_lowest(const Study *study, Quantity quantity, int smt);
/* The same for the best mean by a goal, among its candidates. */
const Group *study_best(const Study *study, Goal goal, int smt);
/* The verdict's choice, if it is sure enough to act on; or NULL. */
const Group *study_to_apply(const Study *study, Goal goal);
bool study_is_candidate(const Study *study, const Group *group, Goal goal);
/* The goals whose verdicts a reader is given, the aim's first. Returns how many. */
int study_goals_shown(const Study *study, Goal shown[GOALS]);
/* The quantity that tables and charts lead with. */
Quantity study_main_quantity(const Study *study);

#define study_for_each(group, study)                                                               \
    for (Group * (group) = (study)->groups; (group) < (study)->groups + (study)->group_count;      \
         (group)++)

/* The same, and then the empty groups. */
#define study_for_each_tried(group, study)                                                         \
    for (Group * (group) = (study)->groups;                                                        \
         (group) < (study)->empty_groups + (study)->empty_group_count; (group)++)
