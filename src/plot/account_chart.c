#include "plot/account_chart.h"

#include "analysis/account_words.h"
#include "base/text.h"
#include "plot/captions.h"
#include "plot/sheet.h"

enum { ROW_HEIGHT = 26, BAR_HEIGHT = 18, NAME_ROOM = 300, LIMIT_ROOM = 70, ROWS_MAX = 64 };

static const Colour colours[PARTS] = {
    [PART_WORK] = GREEN,        [PART_EXTRA_CPU] = ORANGE, [PART_WAITING] = SKY,
    [PART_BLOCKED] = VERMILION, [PART_IDLE] = PALE,        [PART_UNKNOWN] = FAINT,
};

static const TextStyle name_style = {PLAIN_TEXT - 1, .anchor = 1, .room = NAME_ROOM};

/* Each stretch is named where there is room, for print without colour. */
static void draw_stretch(Canvas *canvas, const Account *account, TimePart part, double left,
                         double right, double y)
{
    TextStyle style = {SMALL_TEXT - 1,
                       colours[part] == GREEN || colours[part] == VERMILION ? WHITE : BLACK,
                       .anchor = 0.5};
    char text[64];
    canvas_line(canvas, left, y, fmax(left, right - 1), y, colours[part], BAR_HEIGHT);
    text_format(text, sizeof text, "%.0f%% %s", account_pct(account, part), time_parts[part].label);
    if (canvas_measure(canvas, text, style) > right - left - 6)
        text_format(text, sizeof text, "%.0f%%", account_pct(account, part));
    if (canvas_measure(canvas, text, style) <= right - left - 6)
        canvas_text(canvas, (left + right) / 2, y, text, style);
}

static void draw_bar(Canvas *canvas, const Account *account, const Axis *x, double unit_s, double y)
{
    double left = x->start, sum_s = 0;
    for (TimePart part = 0; part < PARTS; part++) {
        if (!(account->part_s[part] > 0))
            continue;
        sum_s += account->part_s[part];
        double right = axis_place(x, sum_s / unit_s);
        draw_stretch(canvas, account, part, left, right, y);
        left = right;
    }
    const char *limit = time_parts[account->limit].limit;
    if (account->limit != PART_WORK)
        canvas_text(canvas, left + 5, y, limit ? limit : "unknown",
                    (TextStyle){SMALL_TEXT, .colour = GREY, .halo = true});
}

static void draw_legend(Canvas *canvas, const AccountList *accounts)
{
    double x = 0;
    for (TimePart part = 0; part < PARTS; part++) {
        char text[64];
        text_format(text, sizeof text, "%s%s", time_parts[part].label,
                    time_parts[part].estimated ? " ~" : "");
        if (account_list_has(accounts, part))
            sheet_legend(canvas, &x, (SeriesPen){colours[part], .width = 10}, text);
    }
}

/* Of too many settings, an even spread from the first to the last. */
static const Account *account_in_row(const AccountList *accounts, size_t row, size_t rows)
{
    return &accounts->items[rows > 1 ? row * (accounts->study->group_count - 1) / (rows - 1) : 0];
}

static void draw_bars(Canvas *canvas, const AccountList *accounts, size_t rows)
{
    char name[SETTING_TEXT_MAX], title[64];
    double names_width = 0, most_s = 0;
    for (size_t row = 0; row < rows; row++) {
        const Account *account = account_in_row(accounts, row, rows);
        names_width = fmax(
            names_width, canvas_measure(canvas, account_name(accounts, account, name), name_style));
        most_s = fmax(most_s, account->total_s);
    }
    TimeUnit unit = account_list_unit(accounts);
    text_format(title, sizeof title, "Threads x elapsed time%s (%s)",
                accounts->rate == NO_RATE ? "" : " for one operation", unit.name);
    Axis y = sheet_panel(canvas, NULL, (double)rows * ROW_HEIGHT + 4);
    Axis x = {title, .start = MARGIN + names_width + 10, .end = SHEET_RIGHT - LIMIT_ROOM};
    axis_enclose(&x, 0, most_s / unit.seconds);
    axis_draw_bottom(canvas, &x, &y, true);
    for (size_t row = 0; row < rows; row++) {
        const Account *account = account_in_row(accounts, row, rows);
        double middle = y.end + ((double)row + 0.5) * ROW_HEIGHT;
        canvas_text(canvas, x.start - 10, middle, account_name(accounts, account, name),
                    name_style);
        draw_bar(canvas, account, &x, unit.seconds, middle);
    }
    canvas->height += AXIS_BOTTOM_ROOM - 12;
}

void account_paint(Canvas *canvas, const void *subject)
{
    const AccountList *accounts = subject;
    size_t count = accounts->study->group_count, rows = count < ROWS_MAX ? count : ROWS_MAX;
    char sentence[LIMIT_SENTENCE_MAX], note[ACCOUNT_NOTE_MAX], notes[NOTES_MAX];
    unsigned flags = 0;
    study_for_each (group, accounts->study)
        flags |= group->flags;
    char subtitle[CAPTION_MAX] = "";
    caption_run(subtitle, accounts->study->groups->runs[0]->context,
                ~(accounts->study->varying | DIMENSION_BIT(DIMENSION_THREADS)));
    sheet_begin(canvas, "Where the time goes", subtitle, flags);
    draw_legend(canvas, accounts);
    draw_bars(canvas, accounts, rows);
    text_format(notes, sizeof notes, "%s %s", limit_sentence(accounts, sentence),
                account_list_note(accounts, note));
    if (rows < count)
        text_append(notes, sizeof notes, " %zu of the %zu settings are shown.", rows, count);
    sheet_end(canvas, notes, flags);
}
