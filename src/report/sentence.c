#include "report/sentence.h"

#include "base/number.h"
#include "base/text.h"

enum { TIES_NAMED = 5 };

static char *name_by(const Study *study, const Setting *setting, DimensionMask named,
                     char text[SETTING_TEXT_MAX])
{
    text[0] = '\0';
    /* Only a file of smtmon's own means "mixed" by an empty level. */
    if (named & DIMENSION_BIT(DIMENSION_SMT) && !setting->smt && !study->first->format_version) {
        text_format(text, SETTING_TEXT_MAX, "unknown SMT");
        named &= ~DIMENSION_BIT(DIMENSION_SMT);
    }
    return setting_append_name(setting, named, text, SETTING_TEXT_MAX);
}

char *sentence_setting(const Study *study, const Setting *setting, char text[SETTING_TEXT_MAX])
{
    DimensionMask named = study->varying ? study->varying : study->notable;
    return name_by(study, setting, named ? named : DIMENSION_BIT(DIMENSION_SMT), text);
}

void sentence_add_amount(char text[SENTENCE_MAX], const Group *group, Quantity quantity,
                         bool with_margin)
{
    const Summary *summary = &group->of[quantity];
    QuantityInfo info = quantity_info(quantity);
    int decimals = number_decimals(summary->mean, 3);
    with_margin &= summary->count > 1;
    if (with_margin && summary->margin > 0 && summary->margin < pow(10, -decimals))
        decimals++;
    say(text, "%.*f", decimals, summary->mean);
    if (with_margin)
        say(text, " +-%.*f", decimals, summary->margin);
    say(text, " %s", *info.unit ? info.unit : info.name);
}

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

static void say_gain(char *text, const Study *study, Goal goal, const Group *other)
{
    const Verdict *verdict = &study->verdicts[goal];
    double gain =
        100 *
        fabs(verdict->choice->of[verdict->quantity].mean / other->of[verdict->quantity].mean - 1);
    if (!isfinite(gain))
        return;
    /* The best at another level stands for that level: "SMT1 (8 threads, 1.46 s)". */
    DimensionMask outside = other->setting.smt != verdict->choice->setting.smt
                                ? DIMENSION_BIT(DIMENSION_SMT)
                                : study->varying;
    char name[SETTING_TEXT_MAX];
    say(text, ", %.*f%% %s %s than %s (", gain < 10 || (gain > 99 && gain < 100), gain,
        goals[goal].maximise ? "more" : "less", quantity_info(verdict->quantity).name,
        name_by(study, &other->setting, outside, name));
    if (study->varying & ~outside)
        say(text, "%s, ", name_by(study, &other->setting, study->varying & ~outside, name));
    sentence_add_amount(text, other, verdict->quantity, false);
    say(text, ")");
}

static void say_ties(char *text, const Study *study, Goal goal)
{
    const Verdict *verdict = &study->verdicts[goal];
    if (verdict->tested)
        say(text, " These runs cannot tell it from ");
    else
        say(text, " Within %d%% of it, too close to call: ", UNTESTED_TIE_PCT);
    size_t named = 0;
    char name[SETTING_TEXT_MAX];
    study_for_each (group, study)
        if (group->best[goal] && group != verdict->choice && named < TIES_NAMED)
            say(text, "%s%s", named++ ? "; " : "", sentence_setting(study, &group->setting, name));
    if (named < verdict->ties)
        say(text, "; and %zu more", verdict->ties - named);
    say(text, ".");
}

static const char *needed_for(const Study *study, Goal goal)
{
    return goals[goal].needs ? goals[goal].needs
                             : quantity_info(study->verdicts[goal].quantity).name;
}

static void say_requirements(char *text, const Aim *aim)
{
    char described[GOAL_TEXT_MAX];
    for (int i = 0; i < aim->requirement_count; i++)
        say(text, "%s%s", i ? " and " : "", requirement_describe(&aim->requirements[i], described));
}

static void say_left_aside(char *text, const Study *study, Goal goal)
{
    size_t measured = 0, ruled_out = 0;
    study_for_each (group, study) {
        measured += group->of[study->verdicts[goal].quantity].count > 0;
        ruled_out += group->unmet != NULL;
    }
    if (measured < study->group_count)
        say(text, " Only %zu of the %zu settings had their %s measured.", measured,
            study->group_count, needed_for(study, goal));
    if (ruled_out) {
        say(text, " Requiring ");
        say_requirements(text, &study->aim);
        say(text, " rules out %zu of the %zu settings.", ruled_out, study->group_count);
    }
}

static char *say_why_none(char *text, const Study *study, Goal goal)
{
    say(text, "no verdict, since ");
    if (!study->group_count)
        return say(text, "no run finished well.");
    if (study->withheld)
        return say(text, "%s. Compare SMT levels on bare metal; smtmon doctor tests the siblings.",
                   study->withheld);
    if (!study_lowest(study, study->verdicts[goal].quantity, ANY_SMT) &&
        study->flags & FLAG_FROZEN_SENSOR)
        return say(text, "the power sensor did not follow the load.");
    if (!study_lowest(study, study->verdicts[goal].quantity, ANY_SMT))
        return say(text, "%s was not measured.", needed_for(study, goal));
    say(text, "no setting meets ");
    say_requirements(text, &study->aim);
    return say(text, ".");
}

static void say_default(char *text, const Study *study)
{
    const Tuning *tuning = &study->tuning;
    const Verdict *verdict = &study->verdicts[study->aim.goal];
    const Setting *usual = &tuning->default_run->setting;
    const Group *group = study_group(study, usual);
    char name[SETTING_TEXT_MAX];
    sentence_setting(study, usual, name);
    if (group == verdict->choice) {
        say(text, " That is the default.");
    } else if (group && group->unmet) {
        say(text, " The default (%s) breaks a requirement.", name);
    } else if (tuning->gain_pct > 0) {
        say(text, " That is %s%.*f%% %s %s than the default (%s",
            tuning->gain_is_bound ? "at least " : "", tuning->gain_pct < 10, tuning->gain_pct,
            goals[study->aim.goal].maximise ? "more" : "less",
            quantity_info(verdict->quantity).name, name);
        say(text, group ? ", " : ", stopped early");
        if (group)
            sentence_add_amount(text, group, verdict->quantity, false);
        say(text, ").");
    } else if (group) {
        say(text, " The default (%s) is as good.", name);
    } else if (tuning->default_run->flags & FLAG_FAILED) {
        say(text, " The default (%s) failed.", name);
    }
}

static void say_fewest(char *text, const Study *study)
{
    const Group *fewest = study->tuning.fewest;
    const Verdict *verdict = &study->verdicts[study->aim.goal];
    char name[SETTING_TEXT_MAX];
    say(text, " Fewest threads within %g%%: ", study->tuning.note->tolerance_pct);
    if (fewest == verdict->choice) {
        say(text, "the same.");
        return;
    }
    say(text, "%s (", sentence_setting(study, &fewest->setting, name));
    sentence_add_amount(text, fewest, verdict->quantity, false);
    say(text, ").");
}

static char *say_tuned(char *text, const Study *study)
{
    const Tuning *tuning = &study->tuning;
    const Verdict *verdict = &study->verdicts[study->aim.goal];
    const Quantity *stated = goals[study->aim.goal].stated_as;
    int runs = verdict->choice->of[QUANTITY_TIME].count;
    char name[SETTING_TEXT_MAX];
    say(text, "%s: ", sentence_setting(study, &verdict->choice->setting, name));
    sentence_add_amount(text, verdict->choice, stated[0] ? stated[0] : verdict->quantity, true);
    if (stated[0]) {
        say(text, " and ");
        sentence_add_amount(text, verdict->choice, stated[1], true);
    }
    if (tuning->is_extrapolated)
        say(text, ", an extrapolation from the job's progress,");
    if (tuning->is_confirmed)
        say(text, " in %d fresh run%s.", runs, runs > 1 ? "s" : "");
    else
        say(text, " so far, not yet confirmed.");
    if (tuning->default_run)
        say_default(text, study);
    if (study->varying & DIMENSION_BIT(DIMENSION_THREADS))
        say_fewest(text, study);
    say_left_aside(text, study, study->aim.goal);
    return text;
}

char *sentence_of_coverage(const Study *study, char text[SENTENCE_MAX])
{
    const SearchNote *note = study->tuning.note;
    size_t tried = study->tuning.tried;
    if (tried >= (size_t)note->candidates)
        return text_format(text, SENTENCE_MAX, "every setting.");
    text_format(text, SENTENCE_MAX, "%zu of the %d settings. Never tried: ", tried,
                note->candidates);
    if (*note->untried)
        return say(text, "%s%s.", note->untried,
                   study->varying & (study->varying - 1) ? "; and other combinations" : "");
    return say(text, "the other combinations of their values.");
}

char *sentence_of_verdict(const Study *study, Goal goal, char text[SENTENCE_MAX])
{
    const Verdict *verdict = &study->verdicts[goal];
    const GoalInfo *info = &goals[goal];
    char name[SETTING_TEXT_MAX];
    text[0] = '\0';
    if (!verdict->choice)
        return say_why_none(text, study, goal);
    if (study->tuning.note && goal == study->aim.goal)
        return say_tuned(text, study);
    if (verdict->ties)
        say(text, "a tie of %zu settings. The %s %s is ", verdict->ties + 1,
            info->maximise ? "highest" : "lowest", verdict->tested ? "mean" : "figure");
    say(text, "%s: ", sentence_setting(study, &verdict->choice->setting, name));
    if (info->stated_as[0]) {
        sentence_add_amount(text, verdict->choice, info->stated_as[0], false);
        say(text, " and ");
        sentence_add_amount(text, verdict->choice, info->stated_as[1], false);
    } else {
        const Group *other = alternative(study, goal);
        sentence_add_amount(text, verdict->choice, verdict->quantity, true);
        if (other && !other->best[goal])
            say_gain(text, study, goal, other);
    }
    say(text, ".");
    if (verdict->ties)
        say_ties(text, study, goal);
    say_left_aside(text, study, goal);
    return text;
}
