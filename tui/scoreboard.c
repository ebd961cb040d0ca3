#include "tui/scoreboard.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "report/comparison.h"
#include "report/recipe.h"

enum { WORD_WIDTH_MAX = 16 };

static bool compares(const Study *study)
{
    return study->group_count + study->empty_group_count > 1;
}

static void word_verdicts(Scoreboard *board)
{
    const Study *study = board->study;
    cautions_add(&board->cautions, NULL, study, false);
    bool has_verdicts = compares(study) || study->objection.kind || study->tuning.note;
    for (Goal goal = 0; goal < GOALS && has_verdicts; goal++)
        if (study->verdicts[goal].choice || goal == study->aim.goal)
            sentence_of_verdict(study, goal, board->verdicts[goal]);
    char text[SENTENCE_MAX];
    if (study->tuning.note)
        text_format(board->coverage, SENTENCE_MAX, "Tried %s", sentence_of_coverage(study, text));
}

static void word_recipe(Scoreboard *board)
{
    const Group *choice = study_to_apply(board->study, board->study->aim.goal);
    if (!choice || !*board->verdicts[board->study->aim.goal])
        return;
    Recipe recipe = recipe_for(choice->runs[0]);
    for (size_t i = 0; i < recipe.count; i++)
        if (*recipe.lines[i] != '#')
            say(board->apply, "%s%s", *board->apply ? "; " : "To apply: ", recipe.lines[i]);
    recipe_free(&recipe);
}

static void compare_with_old(Scoreboard *board, const RunList *old_runs)
{
    char text[SENTENCE_MAX];
    if (!board->old_studies.count)
        study_list_build(&board->old_studies, old_runs);
    const Study *old = study_of_run(&board->old_studies, &old_runs->items[old_runs->count - 1]);
    board->changes = change_list_build(old, board->study);
    Comparison comparison = {"the old recording", "this study",   old,
                             board->study,        board->changes, NAN};
    say(board->changed, "Since the old recording: %s", comparison_sentence(&comparison, text));
}

static void measure_columns(Scoreboard *board, const RunList *runs)
{
    board->columns = DIMENSION_BIT(DIMENSION_SMT) | DIMENSION_BIT(DIMENSION_THREADS);
    for (const Run *run = runs->items; run < runs->items + runs->count; run++) {
        board->columns |=
            setting_notable(&run->context->setting) |
            setting_differences(&run->context->setting, &runs->items->context->setting);
        for (int dimension = 0; dimension < dimension_count(); dimension++) {
            const char *const *words = dimension_info(dimension)->words;
            int width = words ? (int)strnlen(words[setting_get(&run->context->setting, dimension)],
                                             WORD_WIDTH_MAX)
                              : 0;
            board->widths[dimension] = max_int(board->widths[dimension], width);
        }
    }
}

static void free_contents(Scoreboard *board)
{
    notes_free(&board->cautions);
    account_list_free(&board->accounts);
    study_list_free(&board->studies);
    free(board->changes.items);
}

static void rebuild(Scoreboard *board, const RunList *runs, const RunList *old_runs)
{
    free_contents(board);
    *board =
        (Scoreboard){.items = runs->items, .count = runs->count, .old_studies = board->old_studies};
    if (!runs->count)
        return;
    const Run *latest = &runs->items[runs->count - 1];
    board->latest = latest->number;
    study_list_build(&board->studies, runs);
    board->study = study_of_run(&board->studies, latest);
    word_verdicts(board);
    word_recipe(board);
    if (old_runs)
        compare_with_old(board, old_runs);
    account_list_build(&board->accounts, board->study);
    limit_sentence(&board->accounts, board->limit);
    measure_columns(board, runs);
}

const Scoreboard *scoreboard_get(Ui *ui)
{
    const RunList *runs = &ui->snapshot->runs;
    if (!ui->scoreboard)
        ui->scoreboard = must_calloc(1, sizeof(Scoreboard));
    Scoreboard *board = ui->scoreboard;
    if (board->items != runs->items || board->count != runs->count ||
        (runs->count && board->latest != runs->items[runs->count - 1].number))
        rebuild(board, runs, ui->snapshot->old_runs);
    return board;
}

void scoreboard_free(Scoreboard *board)
{
    if (!board)
        return;
    free_contents(board);
    study_list_free(&board->old_studies);
    free(board);
}

void scoreboard_add_setting_columns(const Scoreboard *board, Table *table)
{
    for (int dimension = 0; dimension < dimension_count(); dimension++)
        if (board->columns & DIMENSION_BIT(dimension))
            table_add(table,
                      (TableColumn){SETTING_COLUMNS + dimension, dimension_info(dimension)->title,
                                    .width = board->widths[dimension] + 1,
                                    .rank = dimension != DIMENSION_SMT &&
                                            dimension != DIMENSION_THREADS});
}

void scoreboard_add_job_metric_columns(const Scoreboard *board, Table *table)
{
    const Study *study = board->study;
    for (Quantity each = QUANTITY_FIRST_JOB_METRIC; each < quantity_count(); each++)
        table_add(table, (TableColumn){each, quantity_info(each).title, .mark = "  ", .width = 9,
                                       .rank = each == study_main_quantity(study) ? 0 : 2});
    if (study_lowest(study, QUANTITY_JOULES_PER_OPERATION, ANY_SMT))
        table_add(table, (TableColumn){QUANTITY_JOULES_PER_OPERATION, "J PER OP", .mark = "  ",
                                       .width = 11, .rank = 4});
}

void scoreboard_draw_setting(const Ui *ui, Pen field, int column, const Setting *setting)
{
    Dimension dimension = column - SETTING_COLUMNS;
    char buffer[DIMENSION_TEXT_MAX];
    const char *text = dimension_text(dimension, setting_get(setting, dimension), buffer);
    Style style = dimension == DIMENSION_SMT ? widget_smt_ink(setting->smt) | BOLD : INK_PLAIN;
    text = *text ? text : "-";
    pen_take(&field, max_int(pen_room(&field) - (int)strlen(text), 1));
    widget_clipped(ui, &field, style, text);
}

bool scoreboard_marks(Quantity quantity)
{
    return quantity == METRIC_JOULES || quantity >= METRIC_LIMIT;
}

void scoreboard_draw_result(const Ui *ui, Pen field, Quantity quantity, double value,
                            const Study *study, const Group *group)
{
    Goal shown[GOALS];
    bool best = false, chosen = false, unsettled = false;
    for (int i = 0, count = group ? study_goals_shown(study, shown) : 0; i < count; i++) {
        const Verdict *verdict = &study->verdicts[shown[i]];
        if (verdict->quantity == quantity && compares(study) && group->best[shown[i]]) {
            best = true;
            unsettled =
                verdict->outcome == OUTCOME_UNTESTED || verdict->outcome == OUTCOME_UNDECIDED;
            chosen = group == verdict->choice && !unsettled;
        }
    }
    pen_right(&field, chosen ? INK_JOB | BOLD : INK_PLAIN, figure_quantity(quantity, value).text,
              pen_room(&field) - 2);
    pen_take(&field, 1);
    if (best)
        pen_glyph(&field, INK_JOB | BOLD, chosen ? ui->glyphs->best : unsettled ? '?' : '=');
    else if (group && group->unmet && group->unmet->quantity == quantity)
        pen_glyph(&field, INK_ERROR | BOLD, 'x');
}

/* A text that does not fit ends before a bracket or with a sentence, if that loses little. */
static const char *without_details(const char *text, int width, char line[SENTENCE_MAX])
{
    if ((int)strnlen(text, (size_t)width + 1) <= width)
        return text;
    for (int end = width; end > width / 2; end--)
        if (text[end] == ' ' && (text[end + 1] == '(' || text[end - 1] == '.'))
            return text_format(line, SENTENCE_MAX, "%.*s", end, text);
    return text;
}

int scoreboard_draw_verdict(Ui *ui, Area area, int nth)
{
    const Scoreboard *board = scoreboard_get(ui);
    Goal shown[GOALS];
    if (!board->study || nth >= study_goals_shown(board->study, shown) ||
        !*board->verdicts[shown[nth]])
        return 0;
    const char *text = board->verdicts[shown[nth]];
    char title[GOAL_TEXT_MAX], line[SENTENCE_MAX];
    Pen pen = area_row(area, 0);
    VerdictOutcome outcome = board->study->verdicts[shown[nth]].outcome;
    bool is_settled = outcome == OUTCOME_WINNER || outcome == OUTCOME_EQUAL;
    int ink = (is_settled ? INK_JOB : INK_WARNING) | BOLD;
    pen_glyph(&pen, ink, is_settled ? ui->glyphs->best : outcome ? '?' : '!');
    pen_take(&pen, 1);
    pen_text(&pen, ink, aim_title(&board->study->aim, shown[nth], title));
    pen_text(&pen, ink, ": ");
    int rows = 1, most = strstr(text, ". ") ? area.height : 1; /* a bracket is not worth a row */
    for (; rows < most && widget_wrap(&text, pen_room(&pen), line, sizeof line); rows++) {
        pen_text(&pen, INK_PLAIN, line);
        if (!*text)
            return rows;
        pen = area_row(area, rows);
        pen_take(&pen, 2);
    }
    widget_clipped(ui, &pen, INK_PLAIN, without_details(text, pen_room(&pen), line));
    return min_int(rows, area.height);
}
