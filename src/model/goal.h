/* The table of goals, and what the user asks of a study: one goal, and any requirements. */
#pragma once

#include <math.h>

#include "model/quantity.h"

typedef enum {
    GOAL_FASTEST,
    GOAL_LEAST_ENERGY,
    GOAL_BALANCED,
    GOAL_HIGHEST,
    GOAL_LOWEST,
    GOALS
} Goal;

enum { NAMED_BY_USER = -1, REQUIREMENTS_LIMIT = 16, GOAL_TEXT_MAX = 64 };

typedef struct {
    const char *name;     /* after --goal */
    const char *json_key; /* NULL: only ever `best` */
    const char *title;    /* leads the verdict */
    const char *mark;     /* beside the winner in a table */
    Quantity quantity;    /* or NAMED_BY_USER, as in max:NAME */
    bool maximise;
    const char *needs;     /* what must have been measured; NULL: the quantity */
    Quantity stated_as[2]; /* the figures that the verdict gives, if not the quantity itself */
} GoalInfo;

extern const GoalInfo goals[GOALS];

static inline bool goal_prefers(Goal goal, double value, double other)
{
    return goals[goal].maximise ? value > other : value < other;
}

/* How much better `value` is than `base`, in percent of `base`; negative if it is worse. */
static inline double goal_gain_pct(Goal goal, double value, double base)
{
    return 100 * (goals[goal].maximise ? value - base : base - value) / fabs(base);
}

/* Such as p99<30. */
typedef struct {
    Quantity quantity;
    bool above, or_equal;
    double bound;
} Requirement;

/* All zero is the default: the least time, and no requirements. */
typedef struct {
    Goal goal;
    bool goal_given;
    Quantity named; /* for a goal that takes a name */
    Requirement requirements[REQUIREMENTS_LIMIT];
    int requirement_count;
} Aim;

/* From the texts of --goal and of --require, whose items are separated by commas. Either may be "".
 * The job's metrics that they name must be in the table of quantities. */
bool aim_parse(Aim *aim, const char *goal, const char *requirements, Error *error);
/* Whether a study with this aim has a verdict for the goal. */
bool aim_includes(const Aim *aim, Goal goal);
Quantity aim_quantity(const Aim *aim, Goal goal);
/* The job's own figure if that is the goal, and otherwise time. */
Quantity aim_main_quantity(const Aim *aim);
/* As --goal takes it. */
char *goal_option(const Aim *aim, Goal goal, char text[GOAL_TEXT_MAX]);
/* Such as "Fastest" or "Highest tps". */
char *aim_title(const Aim *aim, Goal goal, char text[GOAL_TEXT_MAX]);

/* False for NAN: what was not measured cannot be shown to meet it. */
bool requirement_met(const Requirement *requirement, double value);
char *requirement_describe(const Requirement *requirement, char text[GOAL_TEXT_MAX]);
