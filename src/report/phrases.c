#include "report/phrases.h"

#include "base/number.h"

char *sentence_setting_by(const Study *study, const Setting *setting, DimensionMask named,
                          char text[SETTING_TEXT_MAX])
{
    text[0] = '\0';
    /* Only a file of smtmon's own means "mixed" by an empty level. */
    if (named & DIMENSION_BIT(DIMENSION_SMT) && !setting->smt &&
        !study->first->context->format_version) {
        text_format(text, SETTING_TEXT_MAX, "unknown SMT");
        named &= ~DIMENSION_BIT(DIMENSION_SMT);
    }
    return setting_append_name(setting, named, text, SETTING_TEXT_MAX);
}

char *sentence_setting(const Study *study, const Setting *setting, char text[SETTING_TEXT_MAX])
{
    DimensionMask named = study->varying ? study->varying : study->notable;
    return sentence_setting_by(study, setting, named ? named : DIMENSION_BIT(DIMENSION_SMT), text);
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

void sentence_add_value(char text[SENTENCE_MAX], double value, Quantity quantity)
{
    QuantityInfo info = quantity_info(quantity);
    say(text, "%.*f %s", number_decimals(value, 3), value, *info.unit ? info.unit : info.name);
}

const char *sentence_needed_for(const Study *study, Goal goal)
{
    return goals[goal].needs ? goals[goal].needs
                             : quantity_info(study->verdicts[goal].quantity).name;
}

void sentence_add_requirements(char text[SENTENCE_MAX], const Aim *aim)
{
    char described[GOAL_TEXT_MAX];
    for (int i = 0; i < aim->requirement_count; i++)
        say(text, "%s%s", i ? " and " : "", requirement_describe(&aim->requirements[i], described));
}

static void say_failing(char *text, const Study *study)
{
    const Group *first = NULL;
    size_t count = 0;
    study_for_each_tried(group, study)
    {
        if (group->unreliable || (group->failures && !group->run_count)) {
            first = first ? first : group;
            count++;
        }
    }
    char name[SETTING_TEXT_MAX];
    if (count == 1)
        say(text, " %s is ruled out, since it failed in %zu of its %zu run%s.",
            sentence_setting(study, &first->setting, name), first->failures, first->attempts,
            first->attempts > 1 ? "s" : "");
    else if (count)
        say(text, " %zu settings are ruled out, since their runs failed.", count);
}

void sentence_add_left_aside(char text[SENTENCE_MAX], const Study *study, Goal goal)
{
    size_t measured = 0, ruled_out = 0;
    study_for_each (group, study) {
        measured += group->of[study->verdicts[goal].quantity].count > 0;
        ruled_out += group->unmet != NULL;
    }
    say_failing(text, study);
    if (measured < study->group_count)
        say(text, " Only %zu of the %zu settings had their %s measured.", measured,
            study->group_count, sentence_needed_for(study, goal));
    if (ruled_out) {
        say(text, " Requiring ");
        sentence_add_requirements(text, &study->aim);
        say(text, " rules out %zu of the %zu settings.", ruled_out, study->group_count);
    }
}

char *sentence_trouble(const Study *study, const Group *group, char text[SETTING_TEXT_MAX])
{
    const Run *run = group->left_out;
    text[0] = '\0';
    if (group->failures)
        return text_format(text, SETTING_TEXT_MAX, "%s %zu of %zu",
                           run->flags & FLAG_TIMED_OUT ? "timed out" : "failed", group->failures,
                           group->attempts);
    if (group->run_count)
        return text;
    if (*study_standing(study, run) == STANDING_NO_TIME)
        return text_format(text, SETTING_TEXT_MAX, "no time");
    return run_flags_format(
        run->flags & (FLAG_CUT_SHORT | FLAG_OUTSIDE_CPUS | FLAG_THROTTLED | FLAG_WAITED_FOR_INPUT),
        text, SETTING_TEXT_MAX);
}

const char *sentence_qualifier(const Verdict *verdict)
{
    return verdict->outcome == OUTCOME_UNTESTED ? " (untested)" : verdict->ties ? " (tie)" : "";
}
