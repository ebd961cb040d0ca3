#include "report/opening.h"

#include <string.h>

#include "base/text.h"
#include "report/account_report.h"
#include "report/cautions.h"
#include "report/recipe.h"
#include "report/sentence.h"

char *study_name(const Recordings *recordings, const Study *study, char text[STUDY_NAME_MAX])
{
    enum { COMMAND_SHOWN = 200 };
    const Run *run = study->first;
    const char *file =
        recordings->count ? recordings->items[run->context->recording].path : "No job";
    text_format(text, STUDY_NAME_MAX, "%.*s%s", COMMAND_SHOWN,
                *run->context->command ? run->context->command : file,
                strlen(run->context->command) > COMMAND_SHOWN ? "..." : "");
    if (*run->context->host)
        text_append(text, STUDY_NAME_MAX, " on %s", run->context->host);
    return text;
}

static void print_cautions(Page *page, const Recordings *recordings, const Study *study)
{
    Notes cautions = {0};
    cautions_add(&cautions, recordings, study, false);
    for (size_t i = 0; i < cautions.count; i++)
        page_paragraph(page, "Caution:", cautions.items[i]);
    notes_free(&cautions);
}

static void print_recipes(Page *page, const Study *study, const Goal *shown, int count)
{
    for (int i = 0; i < count; i++) {
        const Group *choice = study_to_apply(study, shown[i]);
        for (int earlier = 0; earlier < i; earlier++)
            if (study_to_apply(study, shown[earlier]) == choice)
                choice = NULL;
        if (!choice)
            continue;
        char name[SETTING_TEXT_MAX], text[SENTENCE_MAX] = "";
        page_paragraph(page, "",
                       say(text, "To apply %s:", sentence_setting(study, &choice->setting, name)));
        Recipe recipe = recipe_for(choice->runs[0]);
        page_code(page, recipe.lines, recipe.count);
        recipe_free(&recipe);
    }
}

static void print_lone_setting(Page *page, const Study *study)
{
    const Group *group = study->groups;
    char name[SETTING_TEXT_MAX], text[SENTENCE_MAX] = "";
    say(text, "%s: ", sentence_setting(study, &group->setting, name));
    sentence_add_amount(text, group, study_main_quantity(study), true);
    if (group->of[METRIC_JOULES].count) {
        say(text, " and ");
        sentence_add_amount(text, group, METRIC_JOULES, true);
    }
    say(text, ". There is no other to compare it with; record with a list, such as --smt 1,2.");
    page_paragraph(page, "One setting:", text);
}

/* Once a verdict lacks a measurement, those after it would only say so again. */
static void print_verdicts(Page *page, const Study *study, const Goal *shown, int count)
{
    char title[GOAL_TEXT_MAX], text[SENTENCE_MAX];
    for (int i = 0; i < count; i++) {
        text_append(aim_title(&study->aim, shown[i], title), sizeof title, ":");
        page_paragraph(page, title, sentence_of_verdict(study, shown[i], text));
        if (!study->verdicts[shown[i]].choice && (i || !study->verdicts[GOAL_FASTEST].choice))
            break;
    }
}

void opening_print(Page *page, const Recordings *recordings, const Study *study)
{
    Goal shown[GOALS];
    int count = study_goals_shown(study, shown);
    if (study->group_count == 1 && !study->empty_group_count && !study->tuning.note &&
        study->verdicts[study->aim.goal].choice)
        print_lone_setting(page, study);
    else
        print_verdicts(page, study, shown, count);
    account_print_sentence(page, study);
    char text[SENTENCE_MAX];
    if (study->tuning.note)
        page_paragraph(page, "Tried:", sentence_of_coverage(study, text));
    print_cautions(page, recordings, study);
    if (study->group_count + study->empty_group_count > 1 || study->tuning.note)
        print_recipes(page, study, shown, count);
}
