#include "plot/sweep.h"

enum { NAMED_BEST_MAX = 4 };

static bool is_cost(Quantity quantity)
{
    return quantity == QUANTITY_TIME || quantity == METRIC_JOULES;
}

/* Time and energy fall so steeply with the first threads that a linear scale would hide the rest.
 * An error bar of few runs can be vast, and may not squeeze the means flat. */
void sweep_scale(Axis *axis, const ChartPage *page, Quantity quantity)
{
    Extent extent = page_extent(page, quantity);
    double most = fmax(fmin(extent.most, 1.5 * extent.most_mean), 0);
    axis->log = page->has_curves && is_cost(quantity) && extent.most_mean > 5 * extent.least_mean;
    axis_enclose(axis, axis->log ? 0.85 * extent.least_mean : fmin(extent.least_mean, 0),
                 metric_is_share(quantity) ? 100 : most);
}

bool sweep_names_best(const ChartPage *page, Quantity quantity)
{
    return page->has_curves && page->count <= NAMED_BEST_MAX &&
           (is_cost(quantity) || quantity == study_main_quantity(page->series->study));
}
