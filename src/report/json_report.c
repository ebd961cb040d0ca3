#include "report/json_report.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/account_words.h"
#include "base/text.h"
#include "report/account_report.h"
#include "report/cautions.h"
#include "report/json.h"
#include "report/recipe.h"
#include "report/sentence.h"

static const char *const region_keys[REGION_FIGURES] = {
    "threads", "calls", "time_s", "slowest_thread_s", "unbalanced", "cycles", "instructions", "ipc",
};

static const char *const outcome_names[] = {"", "untested", "too-few-runs", "equally-good",
                                            "winner"};

static void put_known(Json *json, const char *key, int value)
{
    json_number(json, key, value ? (double)value : NAN);
}

static void put_texts(Json *json, const char *key, char *const *texts, size_t count)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++)
        json_text(json, NULL, texts[i]);
    json_close(json, ']');
}

/* In a file that is not smtmon's own, a default may stand for a column that is not there. */
void json_report_put_setting(Json *json, const Study *study, const Setting *setting)
{
    for (Dimension dimension = 0; dimension < DIMENSION_FIRST_PARAM; dimension++) {
        const DimensionInfo *info = dimension_info(dimension);
        int value = setting_get(setting, dimension);
        if (info->words)
            json_text(json, info->column,
                      study->first->context->format_version || value ? info->words[value] : "");
        else
            put_known(json, info->column, value);
    }
    json_open_flat(json, "params", '{');
    for (int dimension = DIMENSION_FIRST_PARAM; dimension < dimension_count(); dimension++) {
        const DimensionInfo *info = dimension_info(dimension);
        if (study->notable & DIMENSION_BIT(dimension))
            json_string(json, info->name, info->words[setting_get(setting, dimension)]);
    }
    json_close(json, '}');
}

static void put_summary(Json *json, const char *key, const Summary *summary)
{
    if (!summary->count) {
        json_null(json, key);
        return;
    }
    json_open_flat(json, key, '{');
    json_number(json, "n", summary->count);
    json_number(json, "mean", summary->mean);
    json_number(json, "sd", summary->sd);
    json_number(json, "min", summary->min);
    json_number(json, "max", summary->max);
    json_number(json, "low95", summary->mean - summary->margin);
    json_number(json, "high95", summary->mean + summary->margin);
    json_close(json, '}');
}

static void put_default(Json *json, const Study *study, Goal goal)
{
    const Verdict *verdict = &study->verdicts[goal];
    const Group *usual = study_default(study, verdict->choice);
    if (!usual) {
        json_null(json, "default");
        return;
    }
    double value = usual->of[verdict->quantity].mean;
    double chosen = verdict->choice->of[verdict->quantity].mean;
    json_open_flat(json, "default", '{');
    json_report_put_setting(json, study, &usual->setting);
    json_number(json, "value", value);
    json_number(json, "gain_pct", goal_gain_pct(goal, chosen, value));
    json_close(json, '}');
}

static void put_verdict(Json *json, const char *key, const Study *study, Goal goal)
{
    if (!study || !study->verdicts[goal].choice) {
        json_null(json, key);
        return;
    }
    const Verdict *verdict = &study->verdicts[goal];
    const Group *choice = verdict->choice;
    char sentence[SENTENCE_MAX];
    json_open(json, key, '{');
    json_report_put_setting(json, study, &choice->setting);
    json_text(json, "host", study->first->context->host);
    json_text(json, "goal", goal_option(&study->aim, goal, sentence));
    json_number(json, "value", choice->of[verdict->quantity].mean);
    json_number(json, "elapsed_s", choice->of[QUANTITY_TIME].mean);
    json_number(json, "joules", choice->of[METRIC_JOULES].mean);
    json_bool(json, "tested", verdict->tested && verdict->candidates > 1);
    json_bool(json, "tie", verdict->ties > 0);
    json_text(json, "outcome", outcome_names[verdict->outcome]);
    put_known(json, "more_runs", verdict->outcome == OUTCOME_UNDECIDED ? verdict->more_runs : 0);
    put_default(json, study, goal);
    json_open(json, "tied_with", '[');
    study_for_each (group, study) {
        if (group->best[goal] && group != choice) {
            json_open_flat(json, NULL, '{');
            json_report_put_setting(json, study, &group->setting);
            json_close(json, '}');
        }
    }
    json_close(json, ']');
    json_text(json, "summary", sentence_of_verdict(study, goal, sentence));
    Recipe recipe = recipe_for(choice->runs[0]);
    put_texts(json, "apply", recipe.lines, recipe.count);
    recipe_free(&recipe);
    json_close(json, '}');
}

static void put_regions(Json *json, const Recordings *recordings, const Group *group)
{
    size_t count;
    RegionSummary *regions = region_totals_summarise(&recordings->regions, group, &count);
    json_open(json, "regions", '[');
    for (size_t i = 0; i < count; i++) {
        json_open(json, NULL, '{');
        json_text(json, "name", regions[i].name);
        for (int figure = 0; figure < REGION_FIGURES; figure++)
            put_summary(json, region_keys[figure], &regions[i].of[figure]);
        json_close(json, '}');
    }
    json_close(json, ']');
    free(regions);
}

static void put_group(Json *json, const Recordings *recordings, const AccountList *accounts,
                      const Group *group)
{
    const Study *study = accounts->study;
    const MetricSet *metrics = &recordings->metrics;
    json_open(json, NULL, '{');
    json_report_put_setting(json, study, &group->setting);
    json_number(json, "runs", (double)group->run_count);
    json_number(json, "failures", (double)group->failures);
    json_number(json, "speedup", group->speedup);
    json_number(json, "smt_gain_pct", group->smt_gain_pct);
    if (group->of[METRIC_JOULES].count)
        json_bool(json, "pareto", group->pareto);
    else
        json_null(json, "pareto");
    char key[METRIC_COLUMN_MAX];
    json_text(json, "ruled_out_by",
              group->unmet ? requirement_describe(group->unmet, key)
              : group->unreliable || (group->failures && !group->run_count) ? "failures"
                                                                            : "");
    for (Quantity quantity = METRIC_LIMIT; quantity < quantity_count(); quantity++)
        put_summary(json, quantity_info(quantity).column, &group->of[quantity]);
    for (int metric = 0; metric < metrics->count; metric++)
        if (metric_row(metric)->weight != WEIGHT_LATEST_ONLY)
            put_summary(json, metric_column(metrics, metric, key), &group->of[metric]);
    if (group->run_count)
        account_print_json(json, accounts, group);
    put_regions(json, recordings, group);
    json_close(json, '}');
}

static void put_flagged(Json *json, const Recordings *recordings, const Study *study)
{
    json_open(json, "flagged_runs", '[');
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        if (i < study->result_count && !(run->flags & ~(unsigned)FLAG_SYNTHETIC))
            continue;
        json_open_flat(json, NULL, '{');
        json_number(json, "run", run->number);
        json_text(json, "file",
                  recordings->count ? recordings->items[run->context->recording].path : "");
        json_bool(json, "left_out", i >= study->result_count);
        json_open(json, "flags", '[');
        for (int flag = 0; flag < RUN_FLAGS; flag++)
            if (run->flags >> flag & 1)
                json_text(json, NULL, run_flags[flag].name);
        if (*standings[*study_standing(study, run)].name)
            json_text(json, NULL, standings[*study_standing(study, run)].name);
        json_close(json, ']');
        json_text(json, "other_work", run->other_work);
        json_report_put_setting(json, study, &run->context->setting);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void put_tuning(Json *json, const Study *study)
{
    const Tuning *tuning = &study->tuning;
    if (!tuning->note) {
        json_null(json, "tuning");
        return;
    }
    json_open(json, "tuning", '{');
    json_number(json, "candidates", tuning->note->candidates);
    json_number(json, "tried", (double)(study->group_count + study->empty_group_count));
    json_text(json, "untried", tuning->note->untried);
    json_bool(json, "confirmed", tuning->is_confirmed);
    json_bool(json, "extrapolated", tuning->is_extrapolated);
    json_number(json, "gain_over_default_pct", tuning->gain_pct);
    json_bool(json, "gain_is_lower_bound", tuning->gain_is_bound);
    json_number(json, "tolerance_pct", tuning->note->tolerance_pct);
    if (tuning->fewest) {
        json_open_flat(json, "fewest_threads", '{');
        json_report_put_setting(json, study, &tuning->fewest->setting);
        json_close(json, '}');
    } else {
        json_null(json, "fewest_threads");
    }
    json_close(json, '}');
}

static void put_study(Json *json, const Recordings *recordings, const Study *study)
{
    const Run *run = study->first;
    json_open(json, NULL, '{');
    json_text(json, "command", run->context->command);
    json_text(json, "host", run->context->host);
    json_text(json, "cpu_model", run->context->cpu_model);
    put_known(json, "cores", run->context->cores);
    json_text(json, "kernel", run->context->kernel);
    json_text(json, "power_source", run->context->power_source);
    json_bool(json, "synthetic", study->flags & FLAG_SYNTHETIC);
    put_verdict(json, "best", study, study->aim.goal);
    for (Goal goal = 0; goal < GOALS; goal++)
        if (goals[goal].json_key)
            put_verdict(json, goals[goal].json_key, study, goal);
    put_tuning(json, study);
    Notes notes = {0};
    cautions_add(&notes, recordings, study, true);
    put_texts(json, "cautions", notes.items, notes.count);
    notes_free(&notes);
    notes_add_details(&notes, recordings, study);
    put_texts(json, "notes", notes.items, notes.count);
    notes_free(&notes);
    put_flagged(json, recordings, study);
    AccountList accounts;
    char sentence[LIMIT_SENTENCE_MAX];
    account_list_build(&accounts, study);
    json_text(json, "limit_summary", limit_sentence(&accounts, sentence));
    json_open(json, "settings", '[');
    study_for_each_tried(group, study) if (group->run_count || group->failures)
        put_group(json, recordings, &accounts, group);
    json_close(json, ']');
    account_list_free(&accounts);
    json_close(json, '}');
}

/* Machines can be ranked only on the same job. Distances are relative, so they never can. */
static const Study *leading_study(const StudyList *studies, Goal goal)
{
    const Study *leader = NULL;
    for (const Study *study = studies->items; study < studies->items + studies->count; study++) {
        const Run *run = study->first, *first = studies->items->first;
        if (study->is_one_of_several ||
            strcmp(run->context->command, first->context->command) != 0 ||
            (run->flags ^ first->flags) & FLAG_SYNTHETIC)
            return NULL;
        const Group *choice = study->verdicts[goal].choice;
        Quantity quantity = study->verdicts[goal].quantity;
        if (choice && leader &&
            (quantity == QUANTITY_DISTANCE || quantity != leader->verdicts[goal].quantity))
            return NULL;
        if (choice && (!leader || goal_prefers(goal, choice->of[quantity].mean,
                                               leader->verdicts[goal].choice->of[quantity].mean)))
            leader = study;
    }
    return leader;
}

void json_report_print(FILE *out, const Recordings *recordings, const StudyList *studies)
{
    Json json = {.out = out};
    bool synthetic = false;
    for (size_t i = 0; i < studies->count; i++)
        synthetic |= (studies->items[i].flags & FLAG_SYNTHETIC) != 0;
    json_open(&json, NULL, '{');
    json_bool(&json, "synthetic", synthetic);
    Goal aimed = studies->count ? studies->items->aim.goal : GOAL_FASTEST;
    put_verdict(&json, "best", leading_study(studies, aimed), aimed);
    for (Goal goal = 0; goal < GOALS; goal++)
        if (goals[goal].json_key)
            put_verdict(&json, goals[goal].json_key, leading_study(studies, goal), goal);
    json_open(&json, "studies", '[');
    for (size_t i = 0; i < studies->count; i++)
        put_study(&json, recordings, &studies->items[i]);
    json_close(&json, ']');
    json_close(&json, '}');
}
