#include "report/sentence.h"

#include "report/objections.h"

enum { TIES_NAMED = 5 };

/* What the reader would use instead: the best at the lowest other SMT level or, where there is only
 * one level, the first other setting. NULL if there is none. */
static const Group *alternative(const Study *study, Goal goal)
{
    const Group *choice = study->verdicts[goal].choice, *first_other = NULL;
    study_for_each (group, study) {
        if (group == choice || !study_is_candidate(study, group, goal))
            continue;
        if (group->setting.smt != choice->setting.smt)
            return study_best(study, goal, group->setting.smt);
        if (!first_other)
            first_other = group;
    }
    return first_other;
}

/* Params have no default, so where only they vary there is none to speak of. */
static const Group *default_of(const Study *study, Goal goal)
{
    return study->varying & ~EVERY_PARAM || !study->varying
               ? study_default(study, study->verdicts[goal].choice)
               : NULL;
}

/* Appends "12% less time than", unless there is no such figure. */
static bool say_gain(char *text, const char *lead, const Study *study, Goal goal,
                     const Group *other)
{
    const Verdict *verdict = &study->verdicts[goal];
    double gain = fabs(goal_gain_pct(goal, verdict->choice->of[verdict->quantity].mean,
                                     other->of[verdict->quantity].mean));
    if (isfinite(gain))
        say(text, "%s%.*f%% %s %s than ", lead, gain < 10 || (gain > 99 && gain < 100), gain,
            goals[goal].maximise ? "more" : "less", quantity_info(verdict->quantity).name);
    return isfinite(gain);
}

/* The best at another level stands for that level: "SMT1 (8 threads, 1.46 s)". */
static void say_alternative(char *text, const Study *study, Goal goal, const Group *other,
                            bool is_default)
{
    const Verdict *verdict = &study->verdicts[goal];
    DimensionMask outside = other->setting.smt != verdict->choice->setting.smt
                                ? DIMENSION_BIT(DIMENSION_SMT)
                                : study->varying;
    char name[SETTING_TEXT_MAX];
    if (!say_gain(text, ", ", study, goal, other))
        return;
    say(text, "%s (%s", sentence_setting_by(study, &other->setting, outside, name),
        is_default ? "the default, " : "");
    if (study->varying & ~outside)
        say(text, "%s, ",
            sentence_setting_by(study, &other->setting, study->varying & ~outside, name));
    sentence_add_amount(text, other, verdict->quantity, false);
    say(text, ")");
}

static void say_default(char *text, const Study *study, Goal goal, const Group *usual)
{
    const Verdict *verdict = &study->verdicts[goal];
    char name[SETTING_TEXT_MAX];
    sentence_setting(study, &usual->setting, name);
    if (usual == verdict->choice) {
        say(text, " That is the default.");
    } else if (usual->best[goal]) {
        if (verdict->ties > TIES_NAMED) /* otherwise the list of ties says so */
            say(text, " The default (%s) is in the tie.", name);
    } else if (study_is_candidate(study, usual, goal) && !goals[goal].stated_as[0] &&
               say_gain(text, " That is ", study, goal, usual)) {
        say(text, "the default (%s, ", name);
        sentence_add_amount(text, usual, verdict->quantity, false);
        say(text, ").");
    }
}

static void say_choice(char *text, const Study *study, Goal goal)
{
    const Verdict *verdict = &study->verdicts[goal];
    const Quantity *stated = goals[goal].stated_as;
    const Group *usual = default_of(study, goal), *other = alternative(study, goal);
    char name[SETTING_TEXT_MAX];
    say(text, "%s: ", sentence_setting(study, &verdict->choice->setting, name));
    if (stated[0] || (other && other->best[goal]))
        other = NULL;
    sentence_add_amount(text, verdict->choice, stated[0] ? stated[0] : verdict->quantity,
                        !stated[0]);
    if (stated[0]) {
        say(text, " and ");
        sentence_add_amount(text, verdict->choice, stated[1], false);
    }
    if (other)
        say_alternative(text, study, goal, other, other == usual);
    say(text, ".");
    if (usual && usual != other)
        say_default(text, study, goal, usual);
}

static void say_outcome(char *text, const Verdict *verdict)
{
    if (verdict->ties)
        say(text, "a tie of %zu settings, ", verdict->ties + 1);
    if (verdict->outcome == OUTCOME_EQUAL)
        say(text, "equally good. Take ");
    else if (verdict->outcome == OUTCOME_UNDECIDED)
        say(text, "%s to tell. For now, take ",
            verdict->more_runs ? "with too few runs" : "on too busy a machine");
    else if (verdict->outcome == OUTCOME_UNTESTED)
        say(text, verdict->ties ? "untested. So far, " : "no winner yet. One run favours ");
}

static void say_ties(char *text, const Study *study, Goal goal)
{
    const Verdict *verdict = &study->verdicts[goal];
    if (verdict->outcome == OUTCOME_EQUAL)
        say(text, " As good, to about %d%%: ", CLOSE_PCT);
    else if (verdict->outcome == OUTCOME_UNDECIDED)
        say(text, " These runs cannot tell it from ");
    else
        say(text, " With one run, too close to call: ");
    size_t named = 0;
    const Group *usual = default_of(study, goal);
    char name[SETTING_TEXT_MAX];
    study_for_each (group, study)
        if (group->best[goal] && group != verdict->choice && named < TIES_NAMED)
            say(text, "%s%s%s", named++ ? "; " : "", sentence_setting(study, &group->setting, name),
                group == usual ? " (the default)" : "");
    if (named < verdict->ties)
        say(text, "; and %zu more", verdict->ties - named);
    say(text, ".");
    if (verdict->outcome == OUTCOME_UNDECIDED && verdict->more_runs)
        say(text, " About %d more run%s of each should settle it.", verdict->more_runs,
            verdict->more_runs > 1 ? "s" : "");
}

static char *say_why_none(char *text, const Study *study, Goal goal)
{
    say(text, "no verdict, since ");
    if (study->objection.kind)
        return objection_say(text, study, &study->objection);
    if (!study->group_count && *study_standing(study, study->first) == STANDING_NO_TIME)
        return say(text, "the runs have no times. For a figure of your own, give --goal max:NAME.");
    if (!study->group_count)
        return say(text, "no run finished well.");
    if (!study_lowest(study, study->verdicts[goal].quantity, ANY_SMT))
        return study->flags & FLAG_FROZEN_SENSOR
                   ? say(text, "the power sensor did not follow the load.")
                   : say(text, "%s was not measured.", sentence_needed_for(study, goal));
    if (!study->aim.requirement_count)
        return say(text, "every setting that measured it also failed.");
    say(text, "no setting meets ");
    sentence_add_requirements(text, &study->aim);
    return say(text, ".");
}

char *sentence_of_verdict(const Study *study, Goal goal, char text[SENTENCE_MAX])
{
    const Verdict *verdict = &study->verdicts[goal];
    text[0] = '\0';
    if (!verdict->choice)
        return say_why_none(text, study, goal);
    if (study->tuning.note && goal == study->aim.goal)
        return sentence_of_tuning(study, text);
    say_outcome(text, verdict);
    say_choice(text, study, goal);
    if (verdict->ties)
        say_ties(text, study, goal);
    sentence_add_left_aside(text, study, goal);
    return text;
}
