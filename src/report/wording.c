#include "report/wording.h"

#include <string.h>

#include "base/text.h"
#include "report/notes.h"
#include "report/recipe.h"

enum { TIES_NAMED = 5 };

#define say(text, ...) text_append(text, SENTENCE_MAX, __VA_ARGS__)

static const char *const goal_leads[GOALS] = {"Fastest:", "Least energy:", "Best balance:"};

char *study_name(const Recordings *recordings, const Study *study, char text[STUDY_NAME_MAX])
{
    enum { COMMAND_SHOWN = 200 };
    const Run *run = study->first;
    const char *file = recordings->count ? recordings->items[run->recording].path : "No job";
    text_format(text, STUDY_NAME_MAX, "%.*s%s", COMMAND_SHOWN, *run->command ? run->command : file,
                strlen(run->command) > COMMAND_SHOWN ? "..." : "");
    if (*run->host)
        text_append(text, STUDY_NAME_MAX, " on %s", run->host);
    return text;
}

bool study_mixes_methods(const Study *study)
{
    for (size_t i = 1; i < study->group_count; i++)
        if (study->groups[i].setting.method != study->groups[0].setting.method)
            return true;
    return false;
}

char *group_name(const Study *study, const Group *group, char text[GROUP_NAME_MAX])
{
    char described[GROUP_NAME_MAX];
    setting_describe(&group->setting, described, sizeof described);
    /* Only a file of smtmon's own means "mixed" by an empty level. */
    if (!group->setting.smt && !study->first->format_version)
        text_format(text, GROUP_NAME_MAX, "unknown SMT%s", strchrnul(described, ','));
    else
        text_format(text, GROUP_NAME_MAX, "%s", described);
    if (study_mixes_methods(study))
        text_append(text, GROUP_NAME_MAX, ", by %s", smt_method_names[group->setting.method]);
    return text;
}

int decimals_for(double value, int digits)
{
    return value > 0 ? (int)fmin(fmax(digits - 1 - floor(log10(value)), 0), 9) : 0;
}

static void say_amount(char *text, const Group *group, int quantity, bool with_margin)
{
    const Summary *summary = &group->of[quantity];
    int decimals = decimals_for(summary->mean, 3);
    with_margin &= summary->count > 1;
    if (with_margin && summary->margin > 0 && summary->margin < pow(10, -decimals))
        decimals++;
    say(text, "%.*f", decimals, summary->mean);
    if (with_margin)
        say(text, " +-%.*f", decimals, summary->margin);
    say(text, quantity == QUANTITY_TIME ? " s" : " J");
}

/* What the reader would use instead: the best at the lowest other SMT level or, where there is only
 * one level, the first other setting. */
static const Group *alternative(const Study *study, const Group *choice, int quantity)
{
    const Group *first_other = NULL;
    for (const Group *group = study->groups; group < study->groups + study->group_count; group++) {
        if (group == choice || !group->of[quantity].count)
            continue;
        if (group->setting.smt != choice->setting.smt)
            return study_lowest(study, quantity, group->setting.smt);
        if (!first_other)
            first_other = group;
    }
    return first_other;
}

static void say_saving(char *text, const Study *study, Goal goal)
{
    int quantity = goal_quantities[goal];
    const Group *choice = study->verdicts[goal].choice;
    const Group *other = alternative(study, choice, quantity);
    if (other->best[goal])
        return;
    char name[GROUP_NAME_MAX];
    double saving = 100 * (1 - choice->of[quantity].mean / other->of[quantity].mean);
    group_name(study, other, name);
    /* The best at another level stands for that level: "SMT1 (8 threads, 1.46 s)". */
    char *details = other->setting.smt != choice->setting.smt ? strchr(name, ',') : NULL;
    if (details)
        *details = '\0';
    say(text, ", %.*f%% less %s than %s (", saving < 10 || saving > 99 ? 1 : 0, saving,
        goal == GOAL_FASTEST ? "time" : "energy", name);
    if (details)
        say(text, "%s, ", details + 2);
    say_amount(text, other, quantity, false);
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
    for (size_t i = 0; i < study->group_count && named < TIES_NAMED; i++) {
        char name[GROUP_NAME_MAX];
        if (study->groups[i].best[goal] && &study->groups[i] != verdict->choice)
            say(text, "%s%s", named++ ? "; " : "", group_name(study, &study->groups[i], name));
    }
    if (named < verdict->ties)
        say(text, "; and %zu more", verdict->ties - named);
    say(text, ".");
}

char *wording_of_goal(const Study *study, Goal goal, char text[SENTENCE_MAX])
{
    const Verdict *verdict = &study->verdicts[goal];
    if (!study->group_count)
        return text_format(text, SENTENCE_MAX, "no verdict, since no run finished well.");
    if (!verdict->choice)
        return text_format(text, SENTENCE_MAX, "no verdict, since power was not measured.");
    char name[GROUP_NAME_MAX];
    text[0] = '\0';
    if (verdict->ties)
        say(text, "a tie of %zu settings. The lowest %s is ", verdict->ties + 1,
            verdict->tested ? "mean" : "figure");
    say(text, "%s: ", group_name(study, verdict->choice, name));
    if (goal == GOAL_BALANCED) {
        say_amount(text, verdict->choice, QUANTITY_TIME, false);
        say(text, " and ");
        say_amount(text, verdict->choice, METRIC_JOULES, false);
    } else {
        say_amount(text, verdict->choice, goal_quantities[goal], true);
        if (verdict->candidates > 1)
            say_saving(text, study, goal);
    }
    say(text, ".");
    if (verdict->ties)
        say_ties(text, study, goal);
    if (verdict->candidates < study->group_count)
        say(text, " Only %zu of the %zu settings had their power measured.", verdict->candidates,
            study->group_count);
    return text;
}

static void print_cautions(Page *page, const Recordings *recordings, const Study *study)
{
    Notes cautions = {0};
    notes_add_cautions(&cautions, recordings, study);
    for (size_t i = 0; i < cautions.count; i++)
        page_paragraph(page, "Caution:", cautions.items[i]);
    notes_free(&cautions);
}

static void print_recipes(Page *page, const Study *study)
{
    for (Goal goal = 0; goal < GOALS; goal++) {
        const Group *choice = study->verdicts[goal].choice;
        for (Goal earlier = 0; earlier < goal; earlier++)
            if (study->verdicts[earlier].choice == choice)
                choice = NULL;
        if (!choice)
            continue;
        char name[GROUP_NAME_MAX], text[SENTENCE_MAX] = "";
        page_paragraph(page, "", say(text, "To apply %s:", group_name(study, choice, name)));
        Recipe recipe = recipe_for(choice->runs[0]);
        page_code(page, recipe.lines, recipe.count);
        recipe_free(&recipe);
    }
}

static void print_lone_setting(Page *page, const Study *study)
{
    const Group *group = study->groups;
    char name[GROUP_NAME_MAX], text[SENTENCE_MAX] = "";
    say(text, "%s: ", group_name(study, group, name));
    say_amount(text, group, QUANTITY_TIME, true);
    if (group->of[METRIC_JOULES].count) {
        say(text, " and ");
        say_amount(text, group, METRIC_JOULES, true);
    }
    say(text, ". There is no other to compare it with; record with a list, such as --smt 1,2.");
    page_paragraph(page, "One setting:", text);
}

void wording_print_verdict(Page *page, const Recordings *recordings, const Study *study)
{
    char text[SENTENCE_MAX];
    if (study->group_count == 1)
        print_lone_setting(page, study);
    for (Goal goal = 0; goal < GOALS && study->group_count != 1; goal++) {
        page_paragraph(page, goal_leads[goal], wording_of_goal(study, goal, text));
        if (!study->verdicts[goal].choice)
            break;
    }
    print_cautions(page, recordings, study);
    if (study->group_count > 1)
        print_recipes(page, study);
}
