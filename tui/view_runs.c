/* Each finished run, the newest at the bottom. */
#include "tui/scoreboard.h"
#include "tui/views.h"

enum { COLUMN_RUN = SETTING_COLUMNS_END, COLUMN_BAR, COLUMN_SPEEDUP, COLUMN_CPUS, COLUMN_NOTES };

enum { MAIN_RANKS = 10 }; /* the other metrics follow, the least important last */

static unsigned notable_flags(const Run *run)
{
    /* The title bar says the first, and the exit status the second. */
    return run->flags & ~(unsigned)(FLAG_SYNTHETIC | (run->exit_status > 0 ? FLAG_FAILED : 0));
}

static void add_metric_columns(Table *table, const Ui *ui, int first_rank, int last_rank)
{
    for (Metric metric = 0; metric < METRIC_FIRST_EXTRA; metric++) {
        const MetricInfo *info = metric_row(metric);
        if (info->run_rank >= first_rank && info->run_rank <= last_rank)
            table_add_metric(table, ui, metric,
                             metric == METRIC_JOULES ? "JOULES  " : info->total_title,
                             info->run_rank);
    }
}

static void choose_columns(Table *table, const Ui *ui, int width, bool with_notes)
{
    table_add(table, (TableColumn){COLUMN_RUN, "RUN", .width = 5});
    scoreboard_add_setting_columns(ui->scoreboard, table);
    table_add(table, (TableColumn){QUANTITY_TIME, "TIME  ", .width = 10});
    scoreboard_add_job_metric_columns(ui->scoreboard, table);
    table_add(table, (TableColumn){COLUMN_BAR, "", .width = 8, .rank = 8, .grow = 24});
    table_add(table, (TableColumn){COLUMN_SPEEDUP, "VS FIRST", .rank = 4});
    table_add(table, (TableColumn){COLUMN_CPUS, "CPUS", .width = 6, .rank = 9});
    add_metric_columns(table, ui, 1, MAIN_RANKS);
    for (int rank = MAIN_RANKS + 1; rank < TABLE_RANKS; rank++)
        add_metric_columns(table, ui, rank, rank);
    if (with_notes)
        table_add(table, (TableColumn){COLUMN_NOTES, " NOTES", .width = 14, .rank = 2, .grow = 40});
    table_fit(table, width, 6);
}

static const char *standing_name(const Ui *ui, const Run *run)
{
    return standings[*study_standing(ui->scoreboard->study, run)].name;
}

static void draw_notes(const Ui *ui, Pen pen, const Run *run)
{
    pen_take(&pen, 1);
    if (run->exit_status > 0 && !(run->flags & FLAG_STOPPED)) {
        pen_text(&pen, INK_ERROR | BOLD, " exit ");
        pen_text(&pen, INK_ERROR | BOLD, figure_fixed(run->exit_status, 0).text);
    }
    for (int i = 0; i < RUN_FLAGS; i++) {
        if (notable_flags(run) >> i & 1) {
            pen_take(&pen, 1);
            widget_clipped(ui, &pen, INK_WARNING, run_flags[i].name);
        }
    }
    if (*standing_name(ui, run)) {
        pen_take(&pen, 1);
        widget_clipped(ui, &pen, INK_WARNING, standing_name(ui, run));
    }
    if (study_of_run(&ui->scoreboard->studies, run) != ui->scoreboard->study) {
        pen_take(&pen, 1);
        widget_clipped(ui, &pen, INK_DIM, run->context->command);
    }
}

/* The earliest result of the same job, if its runs can be compared. */
static double first_time(const Study *study)
{
    const Run *first = NULL;
    for (size_t i = 0; i < study->group_count && !study->objection.kind; i++)
        if (!first || study->groups[i].runs[0] < first)
            first = study->groups[i].runs[0];
    return first ? first->elapsed_s : NAN;
}

static void draw_run(const Ui *ui, const Table *table, Pen pen, const Run *run, double longest)
{
    const Study *study = study_of_run(&ui->scoreboard->studies, run);
    const Group *group =
        study_counts(study, run) ? study_group(study, &run->context->setting) : NULL;
    double of[QUANTITIES];
    quantities_of_run(run, of);
    Style style = group ? INK_PLAIN : INK_DIM;
    for (const TableColumn *column = table->columns; column < table->columns + table->count;
         column++) {
        Pen field = pen_take(&pen, column->width);
        Figure figure = {""};
        switch (column->id) {
        case COLUMN_RUN:
            pen_right(&field, INK_DIM, figure_fixed(run->number, 0).text, column->width);
            break;
        case COLUMN_BAR:
            pen_take(&field, 1);
            widget_bar(ui, field, group ? widget_smt_ink(run->context->setting.smt) : INK_DIM,
                       run->elapsed_s / longest);
            break;
        case COLUMN_SPEEDUP:
            figure =
                figure_with(figure_fixed(group ? first_time(study) / run->elapsed_s : NAN, 2), "x");
            break;
        case COLUMN_CPUS:
            figure = figure_metric(
                METRIC_JOB_S, (run_figures(run).user_s + run_figures(run).sys_s) / run->elapsed_s);
            break;
        case COLUMN_NOTES:
            draw_notes(ui, field, run);
            break;
        default:
            if (column->id >= SETTING_COLUMNS)
                scoreboard_draw_setting(ui, field, column->id, &run->context->setting);
            else if (scoreboard_marks(column->id))
                scoreboard_draw_result(ui, field, column->id, of[column->id], study, group);
            else
                figure = figure_metric(column->id, of[column->id]);
        }
        if (*figure.text)
            table_draw_figure(&field, column, style, figure);
    }
}

/* As many runs as fit, but for the newest `skipped`. */
static void draw_runs(Ui *ui, Area area, int skipped)
{
    const RunList *runs = &ui->snapshot->runs;
    if (!runs->count) {
        widget_paragraph(ui, &area, INK_DIM,
                         "Each run that finishes is listed here, and compared.");
        return;
    }
    int end = (int)runs->count - skipped, first = max_int(end - (area.height - 1), 0);
    bool with_notes = scoreboard_get(ui)->studies.count > 1;
    double longest = 0;
    for (const Run *run = runs->items + first; run < runs->items + end; run++) {
        with_notes |= notable_flags(run) || run->exit_status > 0 || *standing_name(ui, run);
        longest = run->elapsed_s > longest ? run->elapsed_s : longest;
    }
    Table table;
    table.count = 0;
    choose_columns(&table, ui, area.width, with_notes);
    table_draw_titles(&table, area_take_row(&area));
    for (int i = first; i < end; i++)
        draw_run(ui, &table, area_take_row(&area), &runs->items[i], longest);
}

void view_runs(Ui *ui, Area area)
{
    draw_runs(ui, area, ui_scroll(ui, (int)ui->snapshot->runs.count, max_int(area.height - 1, 1)));
}

void view_runs_panel(Ui *ui, Area area)
{
    widget_panel(ui, &area, "Runs");
    draw_runs(ui, area, 0);
}
