#include "analysis/change.h"

#include <stdlib.h>

#include "base/memory.h"

/* Two or three runs say little of a setting's own spread, so that of the other settings counts too,
 * but for no more than so many runs. */
static const double borrowed_freedom = 4;

/* A squared relative spread of one run, times its degrees of freedom. */
typedef struct {
    double squares, freedom;
} Spread;

static Spread spread_of(const Summary *summary)
{
    if (summary->count < 2 || summary->mean == 0)
        return (Spread){0};
    return (Spread){(summary->count - 1) * pow(summary->sd / summary->mean, 2), summary->count - 1};
}

static Spread spread_of_study(const Study *study, Quantity quantity)
{
    Spread all = {0};
    study_for_each (group, study) {
        all.squares += spread_of(&group->of[quantity]).squares;
        all.freedom += spread_of(&group->of[quantity]).freedom;
    }
    return all;
}

/* The relative variance of a mean. `all` is that of both studies, and includes this summary's. */
static Estimate estimate_mean(const Summary *summary, Spread all)
{
    Spread own = spread_of(summary),
           others = {all.squares - own.squares, all.freedom - own.freedom};
    double borrowed = fmin(others.freedom, borrowed_freedom);
    double squares =
        own.squares + (borrowed ? borrowed * fmax(others.squares, 0) / others.freedom : 0);
    return (Estimate){summary->mean, squares / (own.freedom + borrowed) / summary->count,
                      own.freedom + borrowed};
}

static void measure(Change *change, const ChangeList *list, Spread all)
{
    Estimate old = estimate_mean(&change->old->of[list->quantity], all);
    Estimate new = estimate_mean(&change->new->of[list->quantity], all);
    change->pct = 100 * (new.mean - old.mean) / fabs(old.mean);
    if (!all.freedom || !isfinite(change->pct))
        return;
    double variance = old.variance + new.variance;
    double freedom = fmin(all.freedom, welch_freedom(old, new));
    double margin = student_quantile(0.025 / (double)list->count, freedom) * sqrt(variance);
    /* The margin is one of a ratio, so of positive means it is a factor. */
    double ratio = new.mean / old.mean;
    bool positive = old.mean > 0 && new.mean > 0;
    change->low_pct = positive ? 100 * (ratio * exp(-margin) - 1) : change->pct - 100 * margin;
    change->high_pct = positive ? 100 * (ratio * exp(margin) - 1) : change->pct + 100 * margin;
}

static void pair_settings(ChangeList *list, const Study *old, const Study *new)
{
    study_for_each (group, old) {
        const Group *tried = study_tried_group(new, &group->setting);
        const Group *partner = tried && tried->of[list->quantity].count ? tried : NULL;
        bool failing = tried && tried->failures > (partner ? partner->run_count : 0) &&
                       (!partner || !group->failures);
        if (group->of[list->quantity].count && (partner || failing))
            list->items[list->count++] = (Change){group, partner, NAN, NAN, NAN, failing};
    }
}

ChangeList change_list_build(const Study *old, const Study *new)
{
    ChangeList list = {aim_quantity(&new->aim, new->aim.goal), goals[new->aim.goal].maximise,
                       must_calloc(old->group_count, sizeof(Change)), 0};
    /* A distance is relative to its own study, so it cannot show that all got worse. */
    if (list.quantity == QUANTITY_DISTANCE)
        list.quantity = QUANTITY_ENERGY_DELAY;
    pair_settings(&list, old, new);
    Spread before = spread_of_study(old, list.quantity),
           after = spread_of_study(new, list.quantity);
    for (Change *change = list.items; change < list.items + list.count; change++)
        if (change->new)
            measure(change, &list,
                    (Spread){before.squares + after.squares, before.freedom + after.freedom});
    return list;
}

bool change_is_worse(const ChangeList *list, const Change *change, double by_pct)
{
    return change->newly_failing ||
           (list->maximise ? change->high_pct < -by_pct : change->low_pct > by_pct);
}

bool change_is_better(const ChangeList *list, const Change *change, double by_pct)
{
    return !change->newly_failing &&
           (list->maximise ? change->low_pct > by_pct : change->high_pct < -by_pct);
}
