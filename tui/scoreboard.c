#include "tui/scoreboard.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

static void word_verdict(const Study *study, Goal goal, char *text, size_t size)
{
    const Verdict *verdict = &study->verdicts[goal];
    if (verdict->candidates < 2)
        return;
    const Summary *best = verdict->choice->of;
    Figure time = figure_duration(best[QUANTITY_TIME].mean);
    Figure energy = figure_in_units(best[METRIC_JOULES].mean, "J");
    setting_describe(&verdict->choice->setting, text, size);
    text_append(text, size, ": %s", goal == GOAL_LEAST_ENERGY ? energy.text : time.text);
    if (goal == GOAL_BALANCED)
        text_append(text, size, " and %s", energy.text);
    int quantity = goal_quantities[goal];
    const Group *smt1 = study_lowest(study, quantity, 1);
    if (verdict->ties)
        text_append(text, size, ", tied with %zu other%s", verdict->ties,
                    verdict->ties > 1 ? "s" : "");
    if (goal != GOAL_BALANCED && smt1 && !smt1->best[goal] && verdict->choice->setting.smt > 1)
        text_append(text, size, ", %.0f%% less than SMT1",
                    100 * (1 - best[quantity].mean / smt1->of[quantity].mean));
    if (!verdict->tested)
        text_append(text, size, " (one run each)");
}

static void rebuild(Scoreboard *board, const RunList *runs)
{
    study_list_free(&board->studies);
    *board = (Scoreboard){.items = runs->items, .count = runs->count};
    if (!runs->count)
        return;
    const Run *latest = &runs->items[runs->count - 1];
    board->latest = latest->number;
    study_list_build(&board->studies, runs);
    board->study = study_of_run(&board->studies, latest);
    for (Goal goal = 0; goal < GOALS; goal++)
        word_verdict(board->study, goal, board->verdicts[goal], sizeof board->verdicts[goal]);
    for (const Run *run = runs->items; run <= latest; run++) {
        board->any_pin |= run->setting.pin != PIN_NONE;
        board->any_cap |= run->setting.max_freq_khz != 0;
        board->both_methods |= run->setting.method != latest->setting.method;
    }
}

const Scoreboard *scoreboard_get(Ui *ui)
{
    const RunList *runs = &ui->snapshot->runs;
    if (!ui->scoreboard)
        ui->scoreboard = must_calloc(1, sizeof(Scoreboard));
    Scoreboard *board = ui->scoreboard;
    if (board->items != runs->items || board->count != runs->count ||
        (runs->count && board->latest != runs->items[runs->count - 1].number))
        rebuild(board, runs);
    return board;
}

void scoreboard_free(Scoreboard *board)
{
    if (board)
        study_list_free(&board->studies);
    free(board);
}

void scoreboard_add_setting_columns(const Scoreboard *board, Table *table)
{
    table_add(table, (TableColumn){SETTING_SMT, "SMT", .rank = 0});
    if (board->both_methods)
        table_add(table, (TableColumn){SETTING_METHOD, "METHOD", .width = 9, .rank = 1});
    table_add(table, (TableColumn){SETTING_THREADS, "THREADS", .rank = 0});
    if (board->any_pin)
        table_add(table, (TableColumn){SETTING_PIN, "PIN", .width = 8, .rank = 1});
    if (board->any_cap)
        table_add(table, (TableColumn){SETTING_CAP, "MAX GHz", .rank = 1});
}

static Figure figure_known(double value, int decimals)
{
    return figure_fixed(value ? value : NAN, decimals);
}

void scoreboard_draw_setting(Pen field, int column, const Setting *setting)
{
    int width = pen_room(&field);
    if (column == SETTING_SMT)
        pen_right(&field, widget_smt_ink(setting->smt) | BOLD, figure_known(setting->smt, 0).text,
                  width);
    else if (column == SETTING_METHOD)
        pen_right(&field, INK_PLAIN, smt_method_names[setting->method], width);
    else if (column == SETTING_THREADS)
        pen_right(&field, INK_PLAIN, figure_known(setting->threads, 0).text, width);
    else if (column == SETTING_PIN)
        pen_right(&field, INK_PLAIN, pin_names[setting->pin], width);
    else
        pen_right(&field, INK_PLAIN, figure_known(setting->max_freq_khz * 1e-6, 2).text, width);
}

void scoreboard_draw_result(const Ui *ui, Pen field, Figure figure, const Study *study,
                            const Group *group, Goal goal)
{
    bool best = group && group->best[goal] && study->verdicts[goal].candidates > 1;
    bool chosen = best && group == study->verdicts[goal].choice;
    Style style = chosen ? INK_JOB | BOLD : INK_PLAIN;
    pen_right(&field, style, figure.text, pen_room(&field) - 2);
    pen_take(&field, 1);
    if (best)
        pen_glyph(&field, INK_JOB | BOLD, chosen ? ui->glyphs->best : '=');
}

bool scoreboard_draw_verdict(Ui *ui, Pen pen, Goal goal)
{
    static const char *const titles[GOALS] = {"Fastest ", "Least energy ", "Best balance "};
    const char *text = scoreboard_get(ui)->verdicts[goal];
    if (!*text)
        return false;
    pen_glyph(&pen, INK_JOB | BOLD, ui->glyphs->best);
    pen_take(&pen, 1);
    pen_text(&pen, INK_JOB | BOLD, titles[goal]);
    widget_clipped(ui, &pen, INK_PLAIN, text);
    return true;
}
