#include "tui/tune_strip.h"

#include <string.h>

#include "tui/widgets.h"

enum { LABEL_WIDTH_MIN = 8, LABEL_WIDTH_MAX = 20, CELL_WIDTH_MAX = 4 };

static const struct {
    wchar_t glyph; /* 0 for the one that marks the best */
    Style style;
    const char *meaning;
} marks[CANDIDATE_STATES] = {
    [CANDIDATE_NONE] = {' ', INK_PLAIN, NULL},
    [CANDIDATE_DROPPED] = {'.', INK_FAINT, "ruled out"},
    [CANDIDATE_OPEN] = {'?', INK_DIM, "open"},
    [CANDIDATE_LOST] = {'x', INK_ERROR, "lost"},
    [CANDIDATE_RIVAL] = {'o', INK_ACCENT | BOLD, "close"},
    [CANDIDATE_LEADER] = {0, INK_JOB | BOLD, "leads"},
    [CANDIDATE_RUNNING] = {'>', BADGE(INK_WARNING), "running"},
};

static void draw_mark(const Ui *ui, Pen *pen, int state)
{
    pen_glyph(pen, marks[state].style, marks[state].glyph ? marks[state].glyph : ui->glyphs->best);
}

static void draw_heading(const Ui *ui, Pen pen, const TuneBoard *board)
{
    pen_text(&pen, INK_ACCENT | BOLD, "Tuning: ");
    pen_text(&pen, INK_PLAIN, board->activity);
    pen_take(&pen, 1);
    for (int state = CANDIDATE_LEADER; state > CANDIDATE_NONE; state--) {
        if (pen_room(&pen) < (int)strlen(marks[state].meaning) + 4)
            break;
        pen_take(&pen, 2);
        draw_mark(ui, &pen, state);
        pen_take(&pen, 1);
        pen_text(&pen, INK_DIM, marks[state].meaning);
    }
}

static int x_of(const TuneBoard *board, int column, int room)
{
    int width = min_int(room / board->columns, CELL_WIDTH_MAX);
    return width ? column * width : column * room / board->columns;
}

static char *row_label(const TuneBoard *board, int row, char label[DIMENSION_TEXT_MAX])
{
    label[0] = '\0';
    if (board->rows > 1)
        dimension_append_phrase(board->down, board->row_values[row], label, DIMENSION_TEXT_MAX);
    return label;
}

static void draw_label(const Ui *ui, Pen *pen, const TuneBoard *board, const char *text)
{
    char label[DIMENSION_TEXT_MAX];
    int width = LABEL_WIDTH_MIN;
    for (int row = 0; row < board->rows; row++)
        width = clamp_int((int)strlen(row_label(board, row, label)), width, LABEL_WIDTH_MAX);
    Pen field = pen_take(pen, width);
    widget_clipped(ui, &field, INK_DIM, text);
    pen_take(pen, 1);
}

static void draw_row(const Ui *ui, Pen pen, const TuneBoard *board, int row)
{
    char label[DIMENSION_TEXT_MAX];
    draw_label(ui, &pen, board, row_label(board, row, label));
    /* Where columns share a cell, the state that matters most is drawn last. */
    for (int state = CANDIDATE_DROPPED; state < CANDIDATE_STATES; state++)
        for (int column = 0; column < board->columns; column++) {
            Pen cell = pen;
            pen_take(&cell, x_of(board, column, pen_room(&pen)));
            if (board->states[row][column] == state)
                draw_mark(ui, &cell, state);
        }
}

/* From the right, so that the highest value is always named. */
static void draw_values(const Ui *ui, Pen pen, const TuneBoard *board)
{
    char buffer[DIMENSION_TEXT_MAX];
    draw_label(ui, &pen, board, dimension_info(board->across)->name);
    int free_until = pen_room(&pen);
    for (int column = board->columns - 1; column >= 0; column--) {
        const char *text = dimension_text(board->across, board->column_values[column], buffer);
        int length = (int)strlen(text);
        int x = min_int(x_of(board, column, pen_room(&pen)), pen_room(&pen) - length);
        if (x < 0 || x + length > free_until)
            continue;
        Pen label = pen;
        pen_take(&label, x);
        pen_text(&label, INK_DIM, text);
        free_until = x - 1;
    }
}

void tune_strip_draw(const Ui *ui, Area *area)
{
    const TuneBoard *board = ui->snapshot->tuning;
    if (!board)
        return;
    draw_heading(ui, area_take_row(area), board);
    if (area->height < board->rows + 4)
        return;
    for (int row = board->rows - 1; row >= 0; row--)
        draw_row(ui, area_take_row(area), board, row);
    draw_values(ui, area_take_row(area), board);
    area_take_top(area, area->height > 12);
}
