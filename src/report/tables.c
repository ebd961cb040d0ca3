#include "report/tables.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "report/wording.h"

enum { STUDIES_ACROSS = 8 };

typedef struct {
    const Recordings *recordings;
    const Study *study;
    bool methods; /* more than one */
    bool pins;
    int time_decimals, energy_decimals, delay_decimals;
} Layout;

static double known(int value)
{
    return value ? (double)value : NAN;
}

static void put_setting(Table *table, const Setting *setting, bool methods, bool pins)
{
    table_number(table, "SMT", known(setting->smt), 0, "");
    table_text(table, "METHOD", methods ? smt_method_names[setting->method] : "");
    table_text(table, "PIN", pins ? pin_names[setting->pin] : "");
    table_number(table, "CAP GHz", known(setting->max_freq_khz) * 1e-6, 3, "");
    table_number(table, "THREADS", known(setting->threads), 0, "");
}

static void begin_row(Table *table, const Layout *layout, const Group *group)
{
    put_setting(table, &group->setting, layout->methods, layout->pins);
}

/* Three digits and a prefix, as in 56.6G. */
static void put_count(Table *table, const char *title, double count)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P"};
    size_t prefix = 0;
    for (; count >= 999.5 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        count /= 1000;
    int decimals = prefix || count != floor(count) ? decimals_for(count, 3) : 0;
    table_number(table, title, count, decimals, prefixes[prefix]);
}

static void mark(char *text, size_t size, const Study *study, const Group *group, Goal goal)
{
    static const char *const names[GOALS] = {"fastest", "least", "balance"};
    if (group->best[goal] && study->group_count > 1)
        text_append(text, size, "%s%s%s", *text ? ", " : "", names[goal],
                    study->verdicts[goal].ties ? " (tie)" : "");
}

static void put_time(Table *table, const Layout *layout, const Group *group)
{
    const Summary *time = &group->of[QUANTITY_TIME];
    char marks[64] = "";
    mark(marks, sizeof marks, layout->study, group, GOAL_FASTEST);
    begin_row(table, layout, group);
    table_number(table, "RUNS", (double)group->run_count, 0, "");
    table_number(table, "SECONDS", time->mean, layout->time_decimals, "");
    table_number(table, "+-95%", time->margin, layout->time_decimals, "");
    table_number(table, "SD", time->sd, layout->time_decimals, "");
    table_number(table, "SPEED-UP", layout->study->group_count > 1 ? group->speedup : NAN, 2, "x");
    table_number(table, "SMT GAIN", group->smt_gain_pct, 1, "%");
    table_text(table, "VERDICT", marks);
    table_end_row(table);
}

static void put_energy(Table *table, const Layout *layout, const Group *group)
{
    const Summary *of = group->of;
    if (!of[METRIC_JOULES].count)
        return;
    char marks[64] = "";
    mark(marks, sizeof marks, layout->study, group, GOAL_LEAST_ENERGY);
    mark(marks, sizeof marks, layout->study, group, GOAL_BALANCED);
    begin_row(table, layout, group);
    table_number(table, "WATTS", of[METRIC_WATTS].mean, 1, "");
    table_number(table, "NET W", of[QUANTITY_WATTS_ABOVE_IDLE].mean, 1, "");
    table_number(table, "JOULES", of[METRIC_JOULES].mean, layout->energy_decimals, "");
    table_number(table, "+-95%", of[METRIC_JOULES].margin, layout->energy_decimals, "");
    table_number(table, "NET J", of[QUANTITY_JOULES_ABOVE_IDLE].mean, layout->energy_decimals, "");
    table_number(table, "EDP", of[QUANTITY_ENERGY_DELAY].mean, layout->delay_decimals, "");
    table_number(table, "DISTANCE", of[QUANTITY_DISTANCE].mean, 3, "");
    table_text(table, "VERDICT", marks);
    table_end_row(table);
}

static void put_counters(Table *table, const Layout *layout, const Group *group)
{
    const MetricSet *metrics = &layout->recordings->metrics;
    const Summary *of = group->of;
    int measured = 0;
    for (int metric = METRIC_IPC; metric < METRIC_LIMIT; metric++)
        if (metric < METRIC_SMT1_PCT + SMT_MODES || metric >= METRIC_FIRST_EXTRA)
            measured += of[metric].count;
    if (!measured)
        return;
    begin_row(table, layout, group);
    table_number(table, "IPC", of[METRIC_IPC].mean, 2, "");
    table_number(table, "GHz", of[METRIC_GHZ].mean, 2, "");
    put_count(table, "I-PREFETCH", of[METRIC_ICACHE_PREFETCHES].mean);
    put_count(table, "D-PREFETCH", of[METRIC_DCACHE_PREFETCHES].mean);
    int max_smt = layout->study->first->max_smt;
    for (int mode = 0; mode < SMT_MODES; mode++) {
        double share = of[METRIC_SMT1_PCT + mode].mean;
        bool impossible = max_smt && (1 << mode) / 2 >= max_smt && share == 0;
        table_number(table, metric_info(metrics, METRIC_SMT1_PCT + mode).title,
                     impossible ? NAN : share, 0, "%");
    }
    for (int metric = METRIC_FIRST_EXTRA; metric < metrics->count; metric++)
        put_count(table, metric_info(metrics, metric).title, of[metric].mean);
    table_end_row(table);
}

static void put_regions(Table *table, const Layout *layout, const Group *group)
{
    size_t count;
    RegionSummary *regions = region_totals_summarise(&layout->recordings->regions, group, &count);
    for (size_t i = 0; i < count; i++) {
        const Summary *of = regions[i].of;
        int decimals = (int)fmax(decimals_for(of[REGION_SLOWEST].mean, 2), layout->time_decimals);
        begin_row(table, layout, group);
        table_text(table, "REGION", regions[i].name);
        put_count(table, "CALLS", of[REGION_CALLS].mean);
        table_number(table, "SUM s", of[REGION_TIME].mean, decimals, "");
        table_number(table, "SLOWEST s", of[REGION_SLOWEST].mean, decimals, "");
        put_count(table, "CYCLES", of[REGION_CYCLES].mean);
        table_number(table, "IPC", of[REGION_IPC].mean, 2, "");
        put_count(table, "I-PF", of[REGION_ICACHE_PREFETCHES].mean);
        put_count(table, "D-PF", of[REGION_DCACHE_PREFETCHES].mean);
        double unbalanced = of[REGION_UNBALANCED].mean;
        put_count(table, "UNBALANCED", unbalanced > 0 ? unbalanced : NAN);
        table_end_row(table);
    }
    free(regions);
}

static void print_groups(Page *page, const char *heading, const Layout *layout,
                         void (*put)(Table *, const Layout *, const Group *))
{
    Table table = {0};
    for (size_t i = 0; i < layout->study->group_count; i++)
        put(&table, layout, &layout->study->groups[i]);
    page_table(page, heading, &table);
}

static bool starts_level(const Study *study, size_t i)
{
    return !i || study->groups[i].setting.smt != study->groups[i - 1].setting.smt;
}

/* Worth a table only if it is shorter than that of all the times. */
static void print_levels(Page *page, const Layout *layout)
{
    const Study *study = layout->study;
    size_t levels = 0;
    for (size_t i = 0; i < study->group_count; i++)
        levels += starts_level(study, i);
    Table table = {0};
    for (size_t i = 0; levels > 1 && 2 * levels < study->group_count && i < study->group_count; i++)
        if (starts_level(study, i))
            put_time(&table, layout,
                     study_lowest(study, QUANTITY_TIME, study->groups[i].setting.smt));
    page_table(page, "Fastest at each SMT level", &table);
}

static int decimals_of(const Study *study, int quantity)
{
    const Group *lowest = study_lowest(study, quantity, -1);
    return lowest ? decimals_for(lowest->of[quantity].mean, 4) : 0;
}

static bool study_pins(const Study *study)
{
    for (size_t i = 0; i < study->group_count; i++)
        if (study->groups[i].setting.pin != PIN_NONE)
            return true;
    return false;
}

void tables_print_study(Page *page, const Recordings *recordings, const Study *study)
{
    Layout layout = {
        recordings,
        study,
        .methods = study_mixes_methods(study),
        .pins = study_pins(study),
        .time_decimals = decimals_of(study, QUANTITY_TIME),
        .energy_decimals = decimals_of(study, METRIC_JOULES),
        .delay_decimals = decimals_of(study, QUANTITY_ENERGY_DELAY),
    };
    print_levels(page, &layout);
    print_groups(page, "Time", &layout, put_time);
    print_groups(page, "Energy (NET is above idle; EDP is joules times seconds)", &layout,
                 put_energy);
    print_groups(page, "Counters, per run", &layout, put_counters);
    print_groups(page, "Regions, per run (SUM adds the threads; SLOWEST is one thread)", &layout,
                 put_regions);
}

static void put_choice(Table *table, const Study *study, Goal goal, const char *title,
                       const char *unit)
{
    const Verdict *verdict = &study->verdicts[goal];
    char name[GROUP_NAME_MAX] = "";
    double mean = NAN;
    if (verdict->choice) {
        text_append(group_name(study, verdict->choice, name), sizeof name, "%s",
                    verdict->ties ? " (tie)" : "");
        mean = verdict->choice->of[goal_quantities[goal]].mean;
    }
    table_text(table, title, name);
    table_number(table, unit, mean, decimals_for(mean, 4), "");
}

/* One machine may have switched SMT by hotplug and another by affinity. */
static const Group *like_group(const Study *study, Setting setting)
{
    const Group *group = study_group(study, &setting);
    setting.method = setting.method == SMT_HOTPLUG ? SMT_AFFINITY : SMT_HOTPLUG;
    return group ? group : study_group(study, &setting);
}

/* Adds a row if this study is the first of several to have the group's setting. */
static void put_shared(Table *table, const StudyList *studies, size_t owner, const Group *group,
                       bool methods, bool pins)
{
    const Group *groups[STUDIES_ACROSS];
    int holders = 0;
    for (size_t i = 0; i < studies->count; i++) {
        groups[i] = like_group(&studies->items[i], group->setting);
        holders += groups[i] != NULL;
        if (groups[i] && i < owner)
            return;
    }
    if (holders < 2)
        return;
    put_setting(table, &group->setting, methods, pins);
    for (Goal goal = GOAL_FASTEST; goal <= GOAL_LEAST_ENERGY; goal++) {
        for (size_t i = 0; i < studies->count; i++) {
            char title[32];
            double mean = groups[i] ? groups[i]->of[goal_quantities[goal]].mean : NAN;
            text_format(title, sizeof title, "%s %zu", goal == GOAL_FASTEST ? "SECONDS" : "JOULES",
                        i + 1);
            table_number(table, title, mean, decimals_for(mean, 4), "");
        }
    }
    table_end_row(table);
}

void tables_print_side_by_side(Page *page, const Recordings *recordings, const StudyList *studies)
{
    page_heading(page, 1, "Side by side");
    Table choices = {0}, shared = {0};
    bool methods = false, pins = false;
    for (size_t i = 0; i < studies->count; i++) {
        const Study *study = &studies->items[i];
        char name[STUDY_NAME_MAX], item[STUDY_NAME_MAX + 64];
        const char *label = study->flags & FLAG_SYNTHETIC ? "SYNTHETIC" : "";
        page_item(page,
                  text_format(item, sizeof item, "Study %zu: %s%s%s", i + 1,
                              study_name(recordings, study, name), *label ? ", " : "", label));
        table_number(&choices, "STUDY", (double)i + 1, 0, "");
        put_choice(&choices, study, GOAL_FASTEST, "FASTEST", "SECONDS");
        put_choice(&choices, study, GOAL_LEAST_ENERGY, "LEAST ENERGY", "JOULES");
        table_text(&choices, "DATA", label);
        table_end_row(&choices);
        methods |= study_mixes_methods(study);
        pins |= study_pins(study);
    }
    page_table(page, "", &choices);
    for (size_t i = 0; studies->count <= STUDIES_ACROSS && i < studies->count; i++)
        for (size_t j = 0; j < studies->items[i].group_count; j++)
            put_shared(&shared, studies, i, &studies->items[i].groups[j], methods, pins);
    page_table(page, "Settings in common, by study", &shared);
}
