/* Where a setting's time goes, as a stacked bar. Each part has its own character and colour. */
#pragma once

#include "analysis/account.h"
#include "tui/ui.h"

void account_bar_draw(const Ui *ui, Pen pen, const Account *account);
void account_bar_draw_limit(Pen pen, const Account *account);
void account_bar_draw_legend(const Ui *ui, Pen pen, const AccountList *accounts);
