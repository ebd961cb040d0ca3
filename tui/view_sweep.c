/* The settings side by side: the verdict, a table, and a chart of time against threads. */
#include <string.h>

#include "base/text.h"
#include "tui/account_bar.h"
#include "tui/scoreboard.h"
#include "tui/sweep_chart.h"
#include "tui/tune_strip.h"
#include "tui/views.h"

enum { COLUMN_RUNS = SETTING_COLUMNS_END, COLUMN_MARGIN, COLUMN_BAR, COLUMN_SPEEDUP };
enum { COLUMN_ACCOUNT = COLUMN_SPEEDUP + 1, COLUMN_LIMIT, COLUMN_TROUBLE, COLUMN_CHANGE };
enum { CHART_HEIGHT_MIN = 6, CHART_HEIGHT_MAX = 24, TABLE_ROWS_MIN = 6, SIDE_BY_SIDE = 150 };

static int trouble_width(const Study *study)
{
    char text[SETTING_TEXT_MAX];
    int width = 0;
    study_for_each_tried(group,
                         study) if (group->run_count || !(group->left_out->flags & FLAG_CUT_SHORT))
        width = max_int(width, (int)strlen(sentence_trouble(study, group, text)));
    return width;
}

static void choose_columns(Table *table, const Ui *ui, int width)
{
    scoreboard_add_setting_columns(ui->scoreboard, table);
    table_add(table, (TableColumn){COLUMN_RUNS, "RUNS", .rank = 5});
    bool by_time = study_main_quantity(ui->scoreboard->study) == QUANTITY_TIME;
    table_add(table, (TableColumn){QUANTITY_TIME, "TIME  ", .width = 10, .rank = by_time ? 0 : 6});
    if (!by_time)
        scoreboard_add_job_metric_columns(ui->scoreboard, table);
    table_add(table, (TableColumn){COLUMN_MARGIN, "95% CI", .width = 8, .rank = 7});
    if (ui->scoreboard->changes.count)
        table_add(table, (TableColumn){COLUMN_CHANGE, "CHANGE", .width = 8, .rank = 1});
    bool has_accounts = account_list_has(&ui->scoreboard->accounts, PART_WORK);
    table_add(table, (TableColumn){COLUMN_BAR, "", .width = 8, .rank = has_accounts ? 11 : 2,
                                   .grow = 100});
    if (by_time) {
        table_add(table, (TableColumn){COLUMN_SPEEDUP, "SPEED", .width = 7, .rank = 3});
        scoreboard_add_job_metric_columns(ui->scoreboard, table);
    }
    table_add_metric(table, ui, METRIC_IPC, NULL, 8);
    table_add_metric(table, ui, METRIC_WATTS, NULL, 9);
    table_add_metric(table, ui, METRIC_JOULES, "JOULES  ", 4);
    if (has_accounts) {
        table_add(table,
                  (TableColumn){COLUMN_ACCOUNT, "TIME SPENT", .width = 11, .rank = 2, .grow = 28});
        table_add(table, (TableColumn){COLUMN_LIMIT, "LIMIT", .width = 10, .rank = 10, .grow = 1});
    }
    int trouble = trouble_width(ui->scoreboard->study);
    if (trouble)
        table_add(table, (TableColumn){COLUMN_TROUBLE, "NOTES", .width = trouble + 2, .rank = 1});
    table_fit(table, width, 10);
}

static void draw_margin(const Ui *ui, Pen field, const Summary *summary)
{
    double percent = 100 * summary->margin / fabs(summary->mean);
    Figure figure = figure_with(figure_fixed(percent, percent < 9.95), "%");
    Pen number = pen_take_right(&field, figure_length(figure));
    pen_text(&number, INK_DIM, figure.text);
    if (isfinite(percent)) {
        Pen sign = pen_take_right(&field, (int)wcslen(ui->glyphs->plus_minus));
        for (const wchar_t *glyph = ui->glyphs->plus_minus; *glyph; glyph++)
            pen_glyph(&sign, INK_DIM, *glyph);
    }
}

/* Dim unless it is more than noise. */
static void draw_change(const ChangeList *list, Pen field, const Group *group)
{
    char text[32];
    for (const Change *change = list->items; change < list->items + list->count; change++)
        if (change->new == group && isfinite(change->pct))
            pen_right(&field,
                      change_is_worse(list, change, 0)    ? INK_ERROR | BOLD
                      : change_is_better(list, change, 0) ? INK_JOB | BOLD
                                                          : INK_DIM,
                      text_format(text, sizeof text, "%+.0f%%", change->pct), pen_room(&field));
}

static void draw_group(const Ui *ui, const Table *table, Pen pen, const Group *group,
                       double longest)
{
    const Study *study = ui->scoreboard->study;
    const Summary *leading = &group->of[study_main_quantity(study)];
    for (const TableColumn *column = table->columns; column < table->columns + table->count;
         column++) {
        Pen field = pen_take(&pen, column->width);
        if (column->id == COLUMN_RUNS) {
            table_draw_figure(&field, column, INK_DIM, figure_fixed((double)group->run_count, 0));
        } else if (column->id < QUANTITIES && scoreboard_marks(column->id)) {
            scoreboard_draw_result(ui, field, column->id, group->of[column->id].mean, study, group);
        } else if (column->id == COLUMN_MARGIN) {
            draw_margin(ui, field, leading);
        } else if (column->id == COLUMN_CHANGE) {
            draw_change(&ui->scoreboard->changes, field, group);
        } else if (column->id == COLUMN_BAR) {
            pen_take(&field, 1);
            widget_bar(ui, field, widget_smt_ink(group->setting.smt), leading->mean / longest);
        } else if (column->id == COLUMN_TROUBLE) {
            char text[SETTING_TEXT_MAX];
            pen_right(&field, group->failures ? INK_ERROR | BOLD : INK_DIM,
                      sentence_trouble(study, group, text), column->width);
        } else if (column->id == COLUMN_ACCOUNT || column->id == COLUMN_LIMIT) {
            if (!group->run_count)
                continue;
            const Account *account = account_of(&ui->scoreboard->accounts, group);
            pen_take(&field, 1);
            if (column->id == COLUMN_ACCOUNT)
                account_bar_draw(ui, field, account);
            else
                account_bar_draw_limit(field, account);
        } else if (column->id == COLUMN_SPEEDUP) {
            table_draw_figure(&field, column, INK_PLAIN,
                              figure_with(figure_metric(METRIC_IPC, group->speedup), "x"));
        } else if (column->id < METRIC_LIMIT) {
            table_draw_figure(&field, column, INK_PLAIN,
                              figure_metric(column->id, group->of[column->id].mean));
        } else {
            scoreboard_draw_setting(ui, field, column->id, &group->setting);
        }
    }
}

static void draw_bound(const Ui *ui, const Table *table, Pen pen, const Run *run)
{
    for (const TableColumn *column = table->columns; column < table->columns + table->count;
         column++) {
        Pen field = pen_take(&pen, column->width);
        if (column->id == QUANTITY_TIME) {
            Figure bound = {">"};
            text_append(bound.text, sizeof bound.text, "%s", figure_duration(run->elapsed_s).text);
            pen_right(&field, INK_DIM, bound.text, pen_room(&field) - 2);
        } else if (column->id == (table_has(table, COLUMN_BAR) ? COLUMN_BAR : COLUMN_ACCOUNT)) {
            pen_text(&field, INK_ERROR, " lost");
        } else if (column->id >= SETTING_COLUMNS && column->id < SETTING_COLUMNS_END) {
            scoreboard_draw_setting(ui, field, column->id, &run->context->setting);
        }
    }
}

/* The empty groups follow the others. */
static int row_count(const Study *study)
{
    return (int)(study->group_count + study->empty_group_count);
}

static void draw_table(Ui *ui, Area area, const Study *study)
{
    Table table;
    table.count = 0;
    choose_columns(&table, ui, area.width);
    table_draw_titles(&table, area_take_row(&area));
    int count = row_count(study);
    double longest = 0;
    for (int i = 0; i < count; i++)
        longest = fmax(longest, study->groups[i].of[study_main_quantity(study)].mean);
    int notes = max_int(area.height - count, count > area.height && area.height > 2);
    Pen note = area_row(area_take_bottom(&area, notes), 0);
    int next = ui_scroll(ui, count, area.height);
    for (; next < count && area.height; next++) {
        const Group *group = &study->groups[next];
        if (!group->run_count && group->left_out->flags & FLAG_CUT_SHORT)
            draw_bound(ui, &table, area_take_row(&area), group->left_out);
        else
            draw_group(ui, &table, area_take_row(&area), group, longest);
    }
    if (next < count)
        pen_text(&note, INK_ACCENT,
                 figure_with(figure_fixed(count - next, 0), " more below  ").text);
    if (table_has(&table, COLUMN_ACCOUNT))
        account_bar_draw_legend(ui, note, &ui->scoreboard->accounts);
}

/* Returns how many rows it took. */
static int draw_remark(Ui *ui, Area *area, int ink, const char *text, int most_rows)
{
    int rows = min_int(widget_paragraph_height(text, area->width - 2), most_rows);
    Area place = area_take_top(area, rows);
    area_take_left(&place, 2);
    widget_paragraph(ui, &place, ink, text);
    return rows;
}

/* As many whole cautions as leave room for the table and the chart, and the start of the first. */
static void draw_cautions(Ui *ui, Area *area)
{
    const Study *study = ui->scoreboard->study;
    const Notes *cautions = &ui->scoreboard->cautions;
    int room =
        area->height - row_count(study) - 2 - sweep_chart_worthwhile(study) * CHART_HEIGHT_MIN;
    room = max_int(min_int(room, area->height / 3), area->height / 7);
    for (size_t i = 0; i < cautions->count; i++)
        if (!i || widget_paragraph_height(cautions->items[i], area->width - 2) <= room)
            room -= draw_remark(ui, area, INK_WARNING, cautions->items[i], room);
}

/* Whole or not at all, since part of a command is another command. */
static void draw_recipe(Ui *ui, Area *area)
{
    int rows = widget_paragraph_height(ui->scoreboard->apply, area->width - 2);
    if (!ui->snapshot->sweep.total && rows <= area->height / 4)
        draw_remark(ui, area, INK_ACCENT, ui->scoreboard->apply, rows);
}

static void draw_verdicts(Ui *ui, Area *area)
{
    const Study *study = ui->scoreboard->study;
    bool is_untested = study->verdicts[study->aim.goal].outcome == OUTCOME_UNTESTED;
    int most = area->height < (is_untested ? 24 : 10) ? 1 : GOALS;
    int rows_each = area->height < 14 ? 1 : area->height < 24 ? 2 : 3;
    if (study->tuning.note && !ui->snapshot->tuning && area->height >= 10)
        rows_each++;           /* it has only one verdict, and that is longer */
    if (study->objection.kind) /* its cure comes last */
        rows_each = max_int(rows_each, area->height / 2);
    bool roomy = area->height > 18, any = false;
    for (int nth = 0; nth < most; nth++) {
        Area rest = *area;
        int rows =
            scoreboard_draw_verdict(ui, area_take_top(&rest, nth ? 1 + roomy : rows_each), nth);
        area_take_top(area, rows);
        any |= rows > 0;
    }
    if (!ui->snapshot->tuning) {
        draw_remark(ui, area, INK_PLAIN, ui->scoreboard->changed, area->height / 4);
        draw_remark(ui, area, INK_PLAIN, ui->scoreboard->coverage, area->height / 4);
        draw_remark(ui, area, INK_PLAIN, ui->scoreboard->limit, area->height / 4);
        draw_cautions(ui, area);
        draw_recipe(ui, area);
    }
    area_take_top(area, any && roomy);
}

void view_sweep(Ui *ui, Area area)
{
    const Study *study = scoreboard_get(ui)->study;
    tune_strip_draw(ui, &area);
    if (!study || !row_count(study)) {
        bool hint = ui->snapshot->mode == MODE_JOB && !ui->snapshot->sweep.total;
        widget_paragraph(ui, &area, INK_DIM,
                         hint ? "Settings are compared here. Press t to tune, or s to sweep."
                              : "Settings are compared here, as their runs finish.");
        return;
    }
    draw_verdicts(ui, &area);
    if (sweep_chart_worthwhile(study) && area.width >= SIDE_BY_SIDE) {
        Area left = area_take_share(&area, 2, 3);
        sweep_chart_draw(ui, area, study);
        area = left;
    } else if (sweep_chart_worthwhile(study)) {
        int rows = row_count(study) + 1 + account_list_has(&ui->scoreboard->accounts, PART_WORK);
        if (area.height - rows < CHART_HEIGHT_MIN)
            rows = min_int(rows, max_int(area.height / 2, TABLE_ROWS_MIN));
        if (area.height - rows >= CHART_HEIGHT_MIN) {
            Area top = area_take_top(&area, rows);
            area_take_top(&area, area.height > 2 * CHART_HEIGHT_MIN);
            sweep_chart_draw(ui, area_take_top(&area, CHART_HEIGHT_MAX), study);
            area = top;
        }
    }
    draw_table(ui, area, study);
}
