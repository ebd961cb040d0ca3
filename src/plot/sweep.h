/* The two forms of a sweep's chart. Each draws a panel for each quantity. */
#pragma once

#include "plot/pages.h"

typedef struct {
    int quantity;
    const char *title;
} Panel;

void sweep_draw_lines(Canvas *canvas, const Page *page, const Panel *panels, int count);
void sweep_draw_bars(Canvas *canvas, const Page *page, const Panel *panels, int count);

void sweep_scale(Axis *axis, const Page *page, int quantity);
/* Whether each line of the quantity gets a label at its lowest point. */
bool sweep_names_lowest(const Page *page, int quantity);

static inline bool is_cost(int quantity)
{
    return quantity == QUANTITY_TIME || quantity == METRIC_JOULES;
}

static inline bool is_share(int quantity)
{
    return quantity >= METRIC_SMT1_PCT && quantity < METRIC_SMT1_PCT + SMT_MODES;
}
