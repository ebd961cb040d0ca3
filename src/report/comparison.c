#include "report/comparison.h"

#include <string.h>

#include "analysis/disturbance.h"
#include "base/number.h"
#include "base/text.h"
#include "report/json_report.h"
#include "report/sentence.h"
#include "report/tables.h"

typedef bool ChangeTest(const ChangeList *list, const Change *change, double by_pct);

static size_t count_changes(const ChangeList *list, ChangeTest *test, double by_pct)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += test(list, &list->items[i], by_pct);
    return count;
}

size_t comparison_failures(const Comparison *comparison)
{
    return isnan(comparison->fail_above_pct)
               ? 0
               : count_changes(&comparison->changes, change_is_worse, comparison->fail_above_pct);
}

static const char *judge(const ChangeList *list, const Change *change)
{
    if (change->newly_failing)
        return "fails";
    if (isnan(change->low_pct))
        return "untested";
    return change_is_worse(list, change, 0)    ? "worse"
           : change_is_better(list, change, 0) ? "better"
                                               : "within noise";
}

static const Group *best_of(const Comparison *comparison, const Study *study)
{
    return study->verdicts[comparison->new->aim.goal].choice;
}

/* Only if the old winner is now beaten: a new leader among equals is chance. */
static bool best_moved(const Comparison *comparison)
{
    const Group *now = study_group(comparison->new, &best_of(comparison, comparison->old)->setting);
    return !now || !now->best[comparison->new->aim.goal];
}

static bool both_have_best(const Comparison *comparison)
{
    return best_of(comparison, comparison->old) && best_of(comparison, comparison->new);
}

static char *say_changes(const Comparison *comparison, char text[SENTENCE_MAX])
{
    const ChangeList *list = &comparison->changes;
    size_t worse = count_changes(list, change_is_worse, 0),
           better = count_changes(list, change_is_better, 0);
    text_format(text, SENTENCE_MAX, "of %zu setting%s, ", list->count, list->count > 1 ? "s" : "");
    if (worse || better)
        say(text, "%zu %s worse and %zu better", worse, worse == 1 ? "is" : "are", better);
    else
        say(text, "none is shown to have changed");
    return say(text, " in %s.", quantity_info(list->quantity).name);
}

static char *say_best(const Comparison *comparison, char text[SENTENCE_MAX])
{
    const Group *old = best_of(comparison, comparison->old),
                *new = best_of(comparison, comparison->new);
    char name[SETTING_TEXT_MAX], why[SENTENCE_MAX];
    if (!both_have_best(comparison))
        return text_format(text, SENTENCE_MAX, "%s has %s",
                           new ? comparison->old_path : comparison->new_path,
                           sentence_of_verdict(new ? comparison->old : comparison->new,
                                               comparison->new->aim.goal, why));
    sentence_setting(comparison->old, &old->setting, name);
    if (!best_moved(comparison))
        return text_format(text, SENTENCE_MAX, "has not moved: %s is still %s.", name,
                           setting_equal(&old->setting, &new->setting) ? "first"
                                                                       : "among the best");
    text_format(text, SENTENCE_MAX, "moved from %s to ", name);
    return say(text, "%s.", sentence_setting(comparison->new, &new->setting, name));
}

static char *say_gate(const Comparison *comparison, char text[SENTENCE_MAX])
{
    size_t failures = comparison_failures(comparison);
    if (failures)
        text_format(text, SENTENCE_MAX, "FAILED: %zu setting%s", failures,
                    failures > 1 ? "s are" : " is");
    else
        text_format(text, SENTENCE_MAX, "passed: no setting is");
    return say(text, " shown to be worse by more than %g%%.", comparison->fail_above_pct);
}

static void say_trouble(char *text, const Study *study, const char *path)
{
    size_t disturbed = 0;
    for (size_t i = 0; i < study->result_count; i++)
        disturbed += (study->runs[i]->flags & DISTURBING_FLAGS) != 0;
    if (disturbed)
        say(text,
            " In %s, %zu of the %zu runs that count were disturbed, which can look like a change.",
            path, disturbed, study->result_count);
    if (study->flags & FLAG_FAILED)
        say(text, " Some runs failed in %s.", path);
}

/* What limits the comparison, or "". */
static char *say_cautions(const Comparison *comparison, char text[SENTENCE_MAX])
{
    const Run *old = comparison->old->first, *new = comparison->new->first;
    const ChangeList *list = &comparison->changes;
    size_t untested = 0, paired = 0;
    for (const Change *change = list->items; change < list->items + list->count; change++) {
        paired += change->new != NULL;
        untested += change->new &&isnan(change->low_pct);
    }
    text[0] = '\0';
    if ((comparison->old->flags | comparison->new->flags) & FLAG_SYNTHETIC)
        say(text, " SYNTHETIC: some of these figures are made up, not measured.");
    if (untested)
        say(text,
            " Each setting ran once, so no change can be told from noise. Record with --repeat 5.");
    say_trouble(text, comparison->old, comparison->old_path);
    say_trouble(text, comparison->new, comparison->new_path);
    if (strcmp(old->context->command, new->context->command) != 0)
        say(text, " The two commands differ.");
    if (strcmp(old->context->host, new->context->host) != 0 ||
        strcmp(old->context->cpu_model, new->context->cpu_model) != 0)
        say(text, " The two were recorded on different machines.");
    if (list->count < comparison->old->group_count || paired < comparison->new->group_count)
        say(text, " Settings that only one of the files has are left out.");
    return text + (*text == ' ');
}

static void put_change(PageTable *table, const Comparison *comparison, const Change *change)
{
    const ChangeList *list = &comparison->changes;
    double old = change->old->of[list->quantity].mean;
    char title[GOAL_TEXT_MAX], text[80] = "";
    tables_put_setting(table, &change->old->setting,
                       comparison->old->notable | comparison->new->notable);
    text_format(title, sizeof title, "OLD %s", quantity_info(list->quantity).title);
    page_table_number(table, title, old, number_decimals(old, 4), "");
    page_table_number(table, "NEW", change->new ? change->new->of[list->quantity].mean : NAN,
                      number_decimals(old, 4), "");
    page_table_figure(table, "CHANGE",
                      isfinite(change->pct) ? text_format(text, sizeof text, "%+.1f%%", change->pct)
                                            : "");
    page_table_figure(table, "95% INTERVAL",
                      isfinite(change->low_pct)
                          ? text_format(text, sizeof text, "%+.1f%% to %+.1f%%", change->low_pct,
                                        change->high_pct)
                          : "");
    page_table_text(table, "RESULT", judge(list, change));
    page_table_end_row(table);
}

static void print_page(Page *page, const Comparison *comparison, const char *title)
{
    char text[SENTENCE_MAX];
    page_heading(page, 1, title);
    if (!isnan(comparison->fail_above_pct))
        page_paragraph(page, "Gate:", say_gate(comparison, text));
    page_paragraph(page, "Changes:", say_changes(comparison, text));
    page_paragraph(page, "Best setting:", say_best(comparison, text));
    const char *cautions = say_cautions(comparison, text);
    if (*cautions)
        page_paragraph(page, "Caution:", cautions);
    PageTable table = {0};
    for (size_t i = 0; i < comparison->changes.count; i++)
        put_change(&table, comparison, &comparison->changes.items[i]);
    page_table(page, "", &table);
}

static void print_json_change(Json *json, const Comparison *comparison, const Change *change)
{
    Quantity quantity = comparison->changes.quantity;
    json_open(json, NULL, '{');
    json_report_put_setting(json, comparison->old, &change->old->setting);
    json_number(json, "old", change->old->of[quantity].mean);
    json_number(json, "new", change->new ? change->new->of[quantity].mean : NAN);
    json_number(json, "change_pct", change->pct);
    json_number(json, "low95", change->low_pct);
    json_number(json, "high95", change->high_pct);
    json_text(json, "result", judge(&comparison->changes, change));
    json_close(json, '}');
}

static void print_json(Json *json, const Comparison *comparison)
{
    char text[SENTENCE_MAX];
    json_open(json, NULL, '{');
    json_text(json, "quantity", quantity_info(comparison->changes.quantity).column);
    json_bool(json, "failed", comparison_failures(comparison));
    if (both_have_best(comparison))
        json_bool(json, "best_moved", best_moved(comparison));
    else
        json_null(json, "best_moved");
    json_text(json, "best", say_best(comparison, text));
    json_text(json, "caution", say_cautions(comparison, text));
    json_open(json, "settings", '[');
    for (size_t i = 0; i < comparison->changes.count; i++)
        print_json_change(json, comparison, &comparison->changes.items[i]);
    json_close(json, ']');
    json_close(json, '}');
}

/* Times that do not measure the work would pass a gate whatever had become of the job. */
static bool check_meaningful(const Comparison *comparison, Error *error)
{
    const Objection *old = &comparison->old->objection, *new = &comparison->new->objection;
    char text[SENTENCE_MAX];
    if (old->kind == OBJECTION_FIRST_RUN || new->kind == OBJECTION_FIRST_RUN ||
        (old->kind == OBJECTION_FIXED_LENGTH &&
         new->kind == old->kind &&fabs(new->amount - old->amount) < 0.1 * old->amount))
        return error_set(error, "cannot compare: %s", say_best(comparison, text));
    return comparison->changes.count ||
           error_set(error, "no setting has its %s measured in both %s and %s",
                     quantity_info(comparison->changes.quantity).name, comparison->old_path,
                     comparison->new_path);
}

char *comparison_sentence(const Comparison *comparison, char text[SENTENCE_MAX])
{
    Error why;
    char part[SENTENCE_MAX];
    if (!check_meaningful(comparison, &why))
        return text_format(text, SENTENCE_MAX, "%s", why.message);
    say_changes(comparison, text);
    return both_have_best(comparison)
               ? say(text, " The best setting %s", say_best(comparison, part))
               : text;
}

bool comparison_print(FILE *out, const Comparison *comparison, ReportFormat format, Error *error)
{
    char title[SENTENCE_MAX];
    if (!check_meaningful(comparison, error))
        return false;
    text_format(title, sizeof title, "From %s to %s", comparison->old_path, comparison->new_path);
    Page page = page_begin(out, format == REPORT_JSON ? PAGE_TEXT : (PageFormat)format, title);
    if (format == REPORT_JSON)
        print_json(&(Json){.out = out}, comparison);
    else
        print_page(&page, comparison, title);
    return page_end(&page, error);
}
