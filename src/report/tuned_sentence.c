#include "report/tuned_sentence.h"

#include <math.h>

static bool is_in_interval_of_choice(const Group *group, const Verdict *verdict)
{
    const Summary *chosen = &verdict->choice->of[verdict->quantity];
    return fabs(group->of[verdict->quantity].mean - chosen->mean) <= chosen->margin;
}

static void say_default(char *text, const Study *study)
{
    const Tuning *tuning = &study->tuning;
    const Verdict *verdict = &study->verdicts[study->aim.goal];
    const Setting *usual = &tuning->default_run->context->setting;
    const Group *group = study_group(study, usual);
    /* smtmon does not know what value a param has when the user gives none. */
    const char *noun = study->notable >> DIMENSION_FIRST_PARAM ? "starting point" : "default";
    char name[SETTING_TEXT_MAX];
    sentence_setting(study, usual, name);
    if (group == verdict->choice) {
        say(text, " That is the %s.", noun);
    } else if (group && group->unmet) {
        say(text, " The %s (%s) breaks a requirement.", noun, name);
    } else if (tuning->gain_pct > 0) {
        say(text, " That is %s%.*f%% %s %s than the %s (%s",
            tuning->gain_is_bound ? "at least " : "", tuning->gain_pct < 10, tuning->gain_pct,
            goals[study->aim.goal].maximise ? "more" : "less",
            quantity_info(verdict->quantity).name, noun, name);
        say(text, group ? ", " : ", stopped early");
        if (group)
            sentence_add_amount(text, group, verdict->quantity, false);
        say(text,
            group && is_in_interval_of_choice(group, verdict) ? "), but that may be noise." : ").");
    } else if (group) {
        say(text, " The %s (%s) is as good.", noun, name);
    } else if (tuning->default_run->flags & FLAG_FAILED) {
        say(text, " The %s (%s) failed.", noun, name);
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

char *sentence_of_tuning(const Study *study, char text[SENTENCE_MAX])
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
    sentence_add_left_aside(text, study, study->aim.goal);
    return text;
}

char *sentence_of_coverage(const Study *study, char text[SENTENCE_MAX])
{
    const SearchNote *note = study->tuning.note;
    size_t tried = study->group_count + study->empty_group_count;
    if (tried >= (size_t)note->candidates)
        return text_format(text, SENTENCE_MAX, "every setting.");
    text_format(text, SENTENCE_MAX, "%zu of the %d settings. Never tried: ", tried,
                note->candidates);
    if (*note->untried)
        return say(text, "%s%s.", note->untried,
                   study->varying & (study->varying - 1) ? "; and other combinations" : "");
    return say(text, "the other combinations of their values.");
}
