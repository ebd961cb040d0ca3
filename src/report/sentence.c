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

char *sentence_of_verdict(const Study *study, Goal goal, char text[SENTENCE_MAX])
{
    const Verdict *verdict = &study->verdicts[goal];
    const GoalInfo *info = &goals[goal];
    char name[SETTING_TEXT_MAX];
    text[0] = '\0';
    if (!verdict->choice)
        return say_why_none(text, study, goal);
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
