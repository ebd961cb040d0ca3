#include "tui/account_bar.h"

static const Ink inks[PARTS] = {
    [PART_WORK] = INK_JOB,      [PART_EXTRA_CPU] = INK_POWER, [PART_WAITING] = INK_ACCENT,
    [PART_BLOCKED] = INK_OTHER, [PART_IDLE] = INK_DIM,        [PART_UNKNOWN] = INK_DIM,
};

static wchar_t glyph_of(const Ui *ui, TimePart part)
{
    const wchar_t glyphs[PARTS] = {ui->glyphs->bar, 'x', 'w', 'b', 'i', '?'};
    return glyphs[part];
}

void account_bar_draw(const Ui *ui, Pen pen, const Account *account)
{
    int width = pen_room(&pen);
    double sum_pct = 0;
    for (TimePart part = 0; part < PARTS; part++) {
        sum_pct += fmax(0, account_pct(account, part));
        int drawn = width - pen_room(&pen);
        pen_repeat(&pen, inks[part], glyph_of(ui, part),
                   (int)lround(sum_pct * width / 100) - drawn);
    }
}

void account_bar_draw_limit(Pen pen, const Account *account)
{
    const char *limit = time_parts[account->limit].limit;
    pen_text(&pen, inks[account->limit], limit ? limit : "-");
}

void account_bar_draw_legend(const Ui *ui, Pen pen, const AccountList *accounts)
{
    for (TimePart part = 0; part < PARTS; part++) {
        if (!account_list_has(accounts, part))
            continue;
        pen_glyph(&pen, inks[part] | BOLD, glyph_of(ui, part));
        pen_take(&pen, 1);
        pen_text(&pen, INK_DIM, time_parts[part].label);
        pen_text(&pen, INK_WARNING, time_parts[part].estimated ? "~" : "");
        pen_take(&pen, 2);
    }
}
