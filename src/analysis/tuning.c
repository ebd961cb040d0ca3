#include "analysis/tuning.h"

#include <string.h>

/* A finished run is better evidence than a bound, and a later run than an earlier. */
static const Run *better_evidence(const Run *kept, const Run *run)
{
    if (!kept || run_is_result(kept) != run_is_result(run))
        return !kept || run_is_result(run) ? run : kept;
    return run > kept ? run : kept;
}

void tuning_survey(Study *study, const Run *latest)
{
    char goal[GOAL_TEXT_MAX];
    if (!latest->context->search.step ||
        strcmp(latest->context->search.goal, goal_option(&study->aim, study->aim.goal, goal)) != 0)
        return;
    Tuning *tuning = &study->tuning;
    *tuning = (Tuning){&latest->context->search, .gain_pct = NAN};
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        tuning->is_extrapolated |= run->context->projected_s > 0;
        if (run->context->search.is_default && !(run->flags & FLAG_WARMUP))
            tuning->default_run = better_evidence(tuning->default_run, run);
        if (run->context->search.step == STEP_CONFIRM && run_is_result(run))
            tuning->last_confirming = better_evidence(tuning->last_confirming, run);
    }
}

bool tuning_counts(const Study *study, const Run *run)
{
    const Run *confirming = study->tuning.last_confirming;
    return !confirming || run->context->search.step == STEP_CONFIRM ||
           !setting_equal(&run->context->setting, &confirming->context->setting);
}

/* How much worse a group is than another, in percent. */
static double lag_pct(const Study *study, const Group *group, const Group *other)
{
    Quantity quantity = aim_quantity(&study->aim, study->aim.goal);
    return -goal_gain_pct(study->aim.goal, group->of[quantity].mean, other->of[quantity].mean);
}

/* A search that was interrupted may have found something clearly better since it last confirmed. */
static const Group *confirmed_winner(const Study *study)
{
    const Run *confirming = study->tuning.last_confirming;
    const Group *winner = confirming ? study_group(study, &confirming->context->setting) : NULL;
    if (!winner || !study_is_candidate(study, winner, study->aim.goal))
        return NULL;
    const Group *best = study_best(study, study->aim.goal, ANY_SMT);
    bool is_overtaken = best->runs[0] > confirming &&
                        lag_pct(study, winner, best) > 2 * study->tuning.note->tolerance_pct;
    return is_overtaken ? NULL : winner;
}

static bool is_thriftier(const Study *study, const Group *group, const Group *than)
{
    if (group->setting.threads != than->setting.threads)
        return group->setting.threads < than->setting.threads;
    return than != study->verdicts[study->aim.goal].choice && lag_pct(study, group, than) < 0;
}

/* A search that went on from a sweep has the default among the sweep's runs, which do not say so.
 */
static const Run *unmarked_default(const Study *study)
{
    const Group *usual =
        study_default(study, &(Group){.setting = study->runs[0]->context->setting});
    return usual ? usual->runs[0] : NULL;
}

static void measure_gain(Study *study)
{
    Tuning *tuning = &study->tuning;
    if (!tuning->default_run)
        tuning->default_run = unmarked_default(study);
    const Verdict *verdict = &study->verdicts[study->aim.goal];
    const Run *run = tuning->default_run;
    const Group *usual = run ? study_group(study, &run->context->setting) : NULL;
    double of[QUANTITIES];
    if (usual) {
        of[verdict->quantity] = usual->of[verdict->quantity].mean;
    } else if (run && run->flags & FLAG_CUT_SHORT) {
        quantities_of_run(run, of);
        tuning->gain_is_bound = true;
    } else {
        return;
    }
    tuning->gain_pct = goal_gain_pct(study->aim.goal, verdict->choice->of[verdict->quantity].mean,
                                     of[verdict->quantity]);
}

void tuning_reach(Study *study)
{
    Goal goal = study->aim.goal;
    Tuning *tuning = &study->tuning;
    Verdict *verdict = &study->verdicts[goal];
    if (!tuning->note || !verdict->choice)
        return;
    const Group *winner = confirmed_winner(study);
    tuning->is_confirmed = winner;
    tuning->fewest = verdict->choice = winner ? winner : study_best(study, goal, ANY_SMT);
    verdict->ties = 0;
    verdict->more_runs = 0;
    verdict->tested = verdict->choice->run_count > 1;
    study_for_each (group, study) {
        group->best[goal] = group == verdict->choice ||
                            (study_is_candidate(study, group, goal) &&
                             lag_pct(study, group, verdict->choice) <= tuning->note->tolerance_pct);
        verdict->ties += group->best[goal] && group != verdict->choice;
        if (group->best[goal] && is_thriftier(study, group, tuning->fewest))
            tuning->fewest = group;
    }
    verdict->outcome = !verdict->tested ? OUTCOME_UNTESTED
                       : verdict->ties  ? OUTCOME_EQUAL
                                        : OUTCOME_WINNER;
    measure_gain(study);
}

const Run *tuning_next_bound(const Study *study, size_t *index)
{
    while (*index < study->empty_group_count) {
        const Run *run = study->empty_groups[(*index)++].left_out;
        if (run->flags & FLAG_CUT_SHORT)
            return run;
    }
    return NULL;
}
