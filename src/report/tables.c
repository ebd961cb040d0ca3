#include "report/tables.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "report/opening.h"
#include "report/sentence.h"

enum { STUDIES_ACROSS = 8, MANY_SETTINGS = 24, LEADERS = 8 };

typedef struct {
    const Recordings *recordings;
    const Study *study;
    int decimals[QUANTITIES]; /* that show four digits of the lowest mean */
} Layout;

void tables_put_setting(PageTable *table, const Setting *setting, DimensionMask columns)
{
    for (int place = 0; place < dimension_count(); place++) {
        Dimension dimension = dimension_in_sort_order(place);
        char buffer[DIMENSION_TEXT_MAX];
        if (columns & DIMENSION_BIT(dimension))
            (dimension_is_numeric(dimension) ? page_table_figure : page_table_text)(
                table, dimension_info(dimension)->title,
                dimension_text(dimension, setting_get(setting, dimension), buffer));
    }
}

static void begin_row(PageTable *table, const Layout *layout, const Group *group)
{
    tables_put_setting(table, &group->setting, layout->study->notable);
}

/* Three digits and a prefix, as in 56.6G. */
static void put_count(PageTable *table, const char *title, double count)
{
    const char *prefix = number_scale(&count);
    int decimals = *prefix || count != floor(count) ? number_decimals(count, 3) : 0;
    page_table_number(table, title, count, decimals, prefix);
}

static int decimals_of(const Study *study, Quantity quantity)
{
    const Group *lowest = study_lowest(study, quantity, ANY_SMT);
    return lowest ? number_decimals(lowest->of[quantity].mean, 4) : 0;
}

static void put_mean(PageTable *table, const Group *group, Quantity quantity, int decimals)
{
    page_table_number(table, quantity_info(quantity).title, group->of[quantity].mean, decimals, "");
}

typedef enum { ON_TIME, ON_ENERGY, ON_JOB_METRICS } Topic;

static Topic topic_of(Quantity quantity)
{
    return quantity == QUANTITY_TIME               ? ON_TIME
           : quantity >= QUANTITY_FIRST_JOB_METRIC ? ON_JOB_METRICS
                                                   : ON_ENERGY;
}

/* The last cell of a row: the verdicts on this table's topic that the group won. */
static void end_row(PageTable *table, const Study *study, const Group *group, Topic topic)
{
    Goal shown[GOALS];
    char marks[2 * GOAL_TEXT_MAX] = "", unmet[GOAL_TEXT_MAX], trouble[SETTING_TEXT_MAX];
    for (int i = 0, count = study_goals_shown(study, shown); i < count; i++) {
        const Verdict *verdict = &study->verdicts[shown[i]];
        if (group->best[shown[i]] && study->group_count + study->empty_group_count > 1 &&
            topic_of(verdict->quantity) == topic)
            text_append(marks, sizeof marks, "%s%s%s", *marks ? ", " : "", goals[shown[i]].mark,
                        sentence_qualifier(verdict));
    }
    if (group->unmet)
        text_format(marks, sizeof marks, "not %s", requirement_describe(group->unmet, unmet));
    if (!group->run_count && group->left_out->flags & FLAG_CUT_SHORT)
        text_format(marks, sizeof marks, "lost: over %.*f s",
                    number_decimals(group->left_out->elapsed_s, 3), group->left_out->elapsed_s);
    else if (*sentence_trouble(study, group, trouble))
        text_append(marks, sizeof marks, "%s%s", *marks ? ", " : "", trouble);
    page_table_text(table, "VERDICT", marks);
    page_table_end_row(table);
}

static void put_time(PageTable *table, const Layout *layout, const Group *group)
{
    if (!group || (group->run_count && !group->of[QUANTITY_TIME].count))
        return;
    const Summary *time = &group->of[QUANTITY_TIME];
    begin_row(table, layout, group);
    page_table_number(table, "RUNS", (double)group->run_count, 0, "");
    page_table_number(table, "SECONDS", time->mean, layout->decimals[QUANTITY_TIME], "");
    page_table_number(table, "+-95%", time->margin, layout->decimals[QUANTITY_TIME], "");
    page_table_number(table, "SD", time->sd, layout->decimals[QUANTITY_TIME], "");
    page_table_number(table, "SPEED-UP", layout->study->group_count > 1 ? group->speedup : NAN, 2,
                      "x");
    page_table_number(table, "SMT GAIN", group->smt_gain_pct, 1, "%");
    end_row(table, layout->study, group, ON_TIME);
}

static void put_energy(PageTable *table, const Layout *layout, const Group *group)
{
    const Summary *of = group->of;
    if (!of[METRIC_JOULES].count)
        return;
    begin_row(table, layout, group);
    put_mean(table, group, METRIC_WATTS, 1);
    put_mean(table, group, QUANTITY_WATTS_ABOVE_IDLE, 1);
    put_mean(table, group, METRIC_JOULES, layout->decimals[METRIC_JOULES]);
    page_table_number(table, "+-95%", of[METRIC_JOULES].margin, layout->decimals[METRIC_JOULES],
                      "");
    put_mean(table, group, QUANTITY_JOULES_ABOVE_IDLE, layout->decimals[METRIC_JOULES]);
    put_mean(table, group, QUANTITY_ENERGY_DELAY, layout->decimals[QUANTITY_ENERGY_DELAY]);
    put_mean(table, group, QUANTITY_DISTANCE, 3);
    end_row(table, layout->study, group, ON_ENERGY);
}

static void put_job_metrics(PageTable *table, const Layout *layout, const Group *group)
{
    int measured = 0;
    for (Quantity each = QUANTITY_FIRST_JOB_METRIC; each < quantity_count(); each++)
        measured += group->of[each].count;
    if (!measured)
        return;
    begin_row(table, layout, group);
    page_table_number(table, "RUNS", (double)group->run_count, 0, "");
    for (Quantity each = QUANTITY_FIRST_JOB_METRIC; each < quantity_count(); each++) {
        put_mean(table, group, each, layout->decimals[each]);
        page_table_number(table, "+-95%", group->of[each].margin, layout->decimals[each], "");
    }
    put_mean(table, group, QUANTITY_JOULES_PER_OPERATION,
             layout->decimals[QUANTITY_JOULES_PER_OPERATION]);
    end_row(table, layout->study, group, ON_JOB_METRICS);
}

static void put_counters(PageTable *table, const Layout *layout, const Group *group)
{
    const MetricSet *metrics = &layout->recordings->metrics;
    int measured = 0, max_smt = layout->study->first->context->max_smt;
    for (int metric = 0; metric < metrics->count; metric++)
        measured += metric_info(metrics, metric).report_title ? group->of[metric].count : 0;
    if (!measured)
        return;
    begin_row(table, layout, group);
    for (int metric = 0; metric < metrics->count; metric++) {
        MetricInfo info = metric_info(metrics, metric);
        double mean = group->of[metric].mean;
        if (!info.report_title)
            continue;
        if (info.is_count)
            put_count(table, info.report_title, mean);
        else if (metric_is_share(metric))
            page_table_number(
                table, info.report_title,
                mean == 0 && max_smt && !metric_possible(metric, max_smt) ? NAN : mean, 0, "%");
        else
            page_table_number(table, info.report_title, mean, info.decimals - (info.decimals > 0),
                              "");
    }
    page_table_end_row(table);
}

static void put_regions(PageTable *table, const Layout *layout, const Group *group)
{
    size_t count;
    RegionSummary *regions = region_totals_summarise(&layout->recordings->regions, group, &count);
    for (size_t i = 0; i < count; i++) {
        const Summary *of = regions[i].of;
        int decimals =
            (int)fmax(number_decimals(of[REGION_SLOWEST].mean, 2), layout->decimals[QUANTITY_TIME]);
        begin_row(table, layout, group);
        page_table_text(table, "REGION", regions[i].name);
        put_count(table, "CALLS", of[REGION_CALLS].mean);
        page_table_number(table, "SUM s", of[REGION_TIME].mean, decimals, "");
        page_table_number(table, "SLOWEST s", of[REGION_SLOWEST].mean, decimals, "");
        put_count(table, "CYCLES", of[REGION_CYCLES].mean);
        page_table_number(table, "IPC", of[REGION_IPC].mean, 2, "");
        double unbalanced = of[REGION_UNBALANCED].mean;
        put_count(table, "UNBALANCED", unbalanced > 0 ? unbalanced : NAN);
        page_table_end_row(table);
    }
    free(regions);
}

static void print_groups(Page *page, const char *heading, const Layout *layout,
                         void (*put)(PageTable *, const Layout *, const Group *))
{
    PageTable table = {0};
    study_for_each_tried(group, layout->study) put(&table, layout, group);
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
    PageTable table = {0};
    for (size_t i = 0; levels > 1 && 2 * levels < study->group_count && i < study->group_count; i++)
        if (starts_level(study, i))
            put_time(&table, layout,
                     study_lowest(study, QUANTITY_TIME, study->groups[i].setting.smt));
    page_table(page, "Fastest at each SMT level", &table);
}

static int by_goal(const void *left, const void *right, void *context)
{
    const Study *study = context;
    const Group *a = *(const Group *const *)left, *b = *(const Group *const *)right;
    Quantity quantity = study->verdicts[study->aim.goal].quantity;
    double first = a->of[quantity].mean, second = b->of[quantity].mean;
    return goal_prefers(study->aim.goal, second, first) -
           goal_prefers(study->aim.goal, first, second);
}

static bool wins_something(const Study *study, const Group *group)
{
    for (Goal goal = 0; goal < GOALS; goal++)
        if (study->verdicts[goal].choice == group)
            return true;
    return false;
}

/* Of many settings, the best few by the goal, and the winners of the other goals. */
static void print_leaders(Page *page, const Layout *layout)
{
    const Study *study = layout->study;
    if (study->group_count <= MANY_SETTINGS)
        return;
    const Group **order = must_calloc(study->group_count, sizeof(Group *));
    size_t count = 0;
    study_for_each (group, study)
        if (study_is_candidate(study, group, study->aim.goal))
            order[count++] = group;
    qsort_r(order, count, sizeof(Group *), by_goal, (void *)study);
    Topic topic = topic_of(study->verdicts[study->aim.goal].quantity);
    PageTable table = {0};
    for (size_t i = 0; i < count; i++)
        if (i < LEADERS || wins_something(study, order[i]))
            (topic == ON_TIME     ? put_time
             : topic == ON_ENERGY ? put_energy
                                  : put_job_metrics)(&table, layout, order[i]);
    char heading[64];
    page_table(
        page,
        text_format(heading, sizeof heading, "The best of the %zu settings", study->group_count),
        &table);
    free(order);
}

void tables_print_study(Page *page, const Recordings *recordings, const Study *study)
{
    Layout layout = {.recordings = recordings, .study = study};
    for (Quantity quantity = 0; quantity < quantity_count(); quantity++)
        layout.decimals[quantity] = decimals_of(study, quantity);
    print_leaders(page, &layout);
    if (study_main_quantity(study) == QUANTITY_TIME)
        print_levels(page, &layout);
    print_groups(page, "The job's own figures", &layout, put_job_metrics);
    print_groups(page, "Time", &layout, put_time);
    print_groups(page, "Energy (NET is above idle; EDP is joules times seconds)", &layout,
                 put_energy);
    print_groups(page, "Counters, per run", &layout, put_counters);
    print_groups(page, "Regions, per run (SUM adds the threads; SLOWEST is one thread)", &layout,
                 put_regions);
}

static void put_choice(PageTable *table, const Study *study, Goal goal, const char *title)
{
    const Verdict *verdict = &study->verdicts[goal];
    char name[SETTING_TEXT_MAX] = "";
    double mean = NAN;
    if (verdict->choice) {
        text_append(sentence_setting(study, &verdict->choice->setting, name), sizeof name, "%s",
                    sentence_qualifier(verdict));
        mean = verdict->choice->of[verdict->quantity].mean;
    }
    page_table_text(table, title, name);
    page_table_number(table, quantity_info(verdict->quantity).title, mean, number_decimals(mean, 4),
                      "");
}

/* One machine may have switched SMT by hotplug and another by affinity. */
static const Group *like_group(const Study *study, Setting setting)
{
    const Group *group = study_group(study, &setting);
    setting.method = setting.method == SMT_HOTPLUG ? SMT_AFFINITY : SMT_HOTPLUG;
    return group ? group : study_group(study, &setting);
}

/* Adds a row if this study is the first of several to have the group's setting. */
static void put_shared(PageTable *table, const StudyList *studies, size_t owner, const Group *group,
                       DimensionMask columns)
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
    tables_put_setting(table, &group->setting, columns);
    const Quantity compared[] = {study_main_quantity(studies->items), METRIC_JOULES};
    for (const Quantity *quantity = compared; quantity < compared + COUNT_OF(compared);
         quantity++) {
        for (size_t i = 0; i < studies->count; i++) {
            char title[GOAL_TEXT_MAX];
            double mean = groups[i] ? groups[i]->of[*quantity].mean : NAN;
            text_format(title, sizeof title, "%s %zu", quantity_info(*quantity).title, i + 1);
            page_table_number(table, title, mean, number_decimals(mean, 4), "");
        }
    }
    page_table_end_row(table);
}

void tables_print_side_by_side(Page *page, const Recordings *recordings, const StudyList *studies)
{
    page_heading(page, 1, "Side by side");
    PageTable choices = {0}, shared = {0};
    DimensionMask columns = 0;
    for (size_t i = 0; i < studies->count; i++) {
        const Study *study = &studies->items[i];
        char name[STUDY_NAME_MAX], item[STUDY_NAME_MAX + 64];
        const char *label = study->flags & FLAG_SYNTHETIC ? "SYNTHETIC" : "";
        page_item(page,
                  text_format(item, sizeof item, "Study %zu: %s%s%s", i + 1,
                              study_name(recordings, study, name), *label ? ", " : "", label));
        page_table_number(&choices, "STUDY", (double)i + 1, 0, "");
        put_choice(&choices, study, GOAL_FASTEST, "FASTEST");
        put_choice(&choices, study, GOAL_LEAST_ENERGY, "LEAST ENERGY");
        page_table_text(&choices, "DATA", label);
        page_table_end_row(&choices);
        columns |= study->notable;
    }
    page_table(page, "", &choices);
    for (size_t i = 0; studies->count <= STUDIES_ACROSS && i < studies->count; i++)
        for (size_t j = 0; j < studies->items[i].group_count; j++)
            put_shared(&shared, studies, i, &studies->items[i].groups[j], columns);
    page_table(page, "Settings in common, by study", &shared);
}
