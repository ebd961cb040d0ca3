#include "report/json_report.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/run_columns.h"
#include "report/json.h"
#include "report/notes.h"
#include "report/recipe.h"
#include "report/wording.h"

static const char *const goal_keys[GOALS] = {"fastest", "least_energy", "balanced"};

static const char *const quantity_keys[QUANTITIES] = {
    [QUANTITY_TIME] = "elapsed_s",
    [QUANTITY_WATTS_ABOVE_IDLE] = "watts_above_idle",
    [QUANTITY_JOULES_ABOVE_IDLE] = "joules_above_idle",
    [QUANTITY_ENERGY_DELAY] = "energy_delay",
    [QUANTITY_DISTANCE] = "distance",
};

static const char *const region_keys[REGION_FIGURES] = {
    "threads",           "calls",  "time_s",       "slowest_thread_s",
    "unbalanced",        "cycles", "instructions", "icache_prefetches",
    "dcache_prefetches", "ipc",
};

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
static void put_setting(Json *json, const Run *run)
{
    const Setting *setting = &run->setting;
    bool own = run->format_version > 0;
    put_known(json, "smt", setting->smt);
    put_known(json, "threads", setting->threads);
    json_text(json, "smt_method", own || setting->method ? smt_method_names[setting->method] : "");
    json_text(json, "pin", own || setting->pin ? pin_names[setting->pin] : "");
    put_known(json, "max_freq_khz", setting->max_freq_khz);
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

static void put_verdict(Json *json, const Study *study, Goal goal)
{
    if (!study || !study->verdicts[goal].choice) {
        json_null(json, goal_keys[goal]);
        return;
    }
    const Verdict *verdict = &study->verdicts[goal];
    const Group *choice = verdict->choice;
    char sentence[SENTENCE_MAX];
    json_open(json, goal_keys[goal], '{');
    put_setting(json, choice->runs[0]);
    json_text(json, "host", study->first->host);
    json_number(json, "elapsed_s", choice->of[QUANTITY_TIME].mean);
    json_number(json, "joules", choice->of[METRIC_JOULES].mean);
    json_bool(json, "tested", verdict->tested && verdict->candidates > 1);
    json_bool(json, "tie", verdict->ties > 0);
    json_open(json, "tied_with", '[');
    for (const Group *group = study->groups; group < study->groups + study->group_count; group++) {
        if (group->best[goal] && group != choice) {
            json_open_flat(json, NULL, '{');
            put_setting(json, group->runs[0]);
            json_close(json, '}');
        }
    }
    json_close(json, ']');
    json_text(json, "summary", wording_of_goal(study, goal, sentence));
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

static void put_group(Json *json, const Recordings *recordings, const Group *group)
{
    const MetricSet *metrics = &recordings->metrics;
    json_open(json, NULL, '{');
    put_setting(json, group->runs[0]);
    json_number(json, "runs", (double)group->run_count);
    json_number(json, "speedup", group->speedup);
    json_number(json, "smt_gain_pct", group->smt_gain_pct);
    if (group->of[METRIC_JOULES].count)
        json_bool(json, "pareto", group->pareto);
    else
        json_null(json, "pareto");
    for (int quantity = QUANTITY_TIME; quantity < QUANTITIES; quantity++)
        put_summary(json, quantity_keys[quantity], &group->of[quantity]);
    for (int metric = 0; metric < metrics->count; metric++) {
        char key[sizeof EXTRA_COLUMN_PREFIX + sizeof metrics->extra_name[0]];
        text_format(key, sizeof key, "%s%s", metric < METRIC_FIRST_EXTRA ? "" : EXTRA_COLUMN_PREFIX,
                    metric_info(metrics, metric).column);
        if (metric != METRIC_PROGRESS_PCT)
            put_summary(json, key, &group->of[metric]);
    }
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
        json_text(json, "file", recordings->count ? recordings->items[run->recording].path : "");
        json_bool(json, "left_out", i >= study->result_count);
        json_open(json, "flags", '[');
        for (int flag = 0; flag < RUN_FLAGS; flag++)
            if (run->flags >> flag & 1)
                json_text(json, NULL, run_flags[flag].name);
        json_close(json, ']');
        put_setting(json, run);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void put_study(Json *json, const Recordings *recordings, const Study *study)
{
    const Run *run = study->first;
    json_open(json, NULL, '{');
    json_text(json, "command", run->command);
    json_text(json, "host", run->host);
    json_text(json, "cpu_model", run->cpu_model);
    put_known(json, "cores", run->cores);
    json_text(json, "kernel", run->kernel);
    json_text(json, "power_source", run->power_source);
    json_bool(json, "synthetic", study->flags & FLAG_SYNTHETIC);
    for (Goal goal = 0; goal < GOALS; goal++)
        put_verdict(json, study, goal);
    Notes notes = {0};
    notes_add_cautions(&notes, recordings, study);
    put_texts(json, "cautions", notes.items, notes.count);
    notes_free(&notes);
    notes_add_details(&notes, recordings, study);
    put_texts(json, "notes", notes.items, notes.count);
    notes_free(&notes);
    put_flagged(json, recordings, study);
    json_open(json, "settings", '[');
    for (size_t i = 0; i < study->group_count; i++)
        put_group(json, recordings, &study->groups[i]);
    json_close(json, ']');
    json_close(json, '}');
}

/* Machines can be ranked only on the same job. Distances are relative, so they never can. */
static const Study *leading_study(const StudyList *studies, Goal goal)
{
    const Study *leader = NULL;
    int quantity = goal_quantities[goal];
    for (const Study *study = studies->items; study < studies->items + studies->count; study++) {
        const Run *run = study->first, *first = studies->items->first;
        if (strcmp(run->command, first->command) != 0 ||
            (run->flags ^ first->flags) & FLAG_SYNTHETIC)
            return NULL;
        const Group *choice = study->verdicts[goal].choice;
        if (choice && leader && goal == GOAL_BALANCED)
            return NULL;
        if (choice && (!leader || choice->of[quantity].mean <
                                      leader->verdicts[goal].choice->of[quantity].mean))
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
    for (Goal goal = 0; goal < GOALS; goal++)
        put_verdict(&json, leading_study(studies, goal), goal);
    json_open(&json, "studies", '[');
    for (size_t i = 0; i < studies->count; i++)
        put_study(&json, recordings, &studies->items[i]);
    json_close(&json, ']');
    json_close(&json, '}');
}
