#include "tui/figure.h"

static Figure joined(Figure figure, const char *more)
{
    size_t used = strlen(figure.text), added = strnlen(more, sizeof figure.text - used - 1);
    memcpy(figure.text + used, more, added);
    figure.text[used + added] = '\0';
    return figure;
}

Figure figure_with(Figure figure, const char *unit)
{
    return figure_missing(figure) ? figure : joined(figure, unit);
}

Figure figure_fixed(double value, int decimals)
{
    Figure figure = {"-"};
    if (isfinite(value))
        *number_write_fixed(figure.text, value, decimals) = '\0';
    return figure;
}

static Figure three_digits(double value)
{
    return figure_fixed(value, fabs(value) < 9.995 ? 2 : fabs(value) < 99.95 ? 1 : 0);
}

static Figure with_prefix(double value, const char *space)
{
    const char *prefix = number_scale(&value);
    bool whole = !*prefix && (value >= 9.995 || value == floor(value));
    Figure figure = whole ? figure_fixed(value, 0) : three_digits(value);
    return figure_with(figure_with(figure, space), prefix);
}

Figure figure_count(double value)
{
    return with_prefix(value, "");
}

Figure figure_in_units(double value, const char *unit)
{
    return figure_with(with_prefix(value, " "), unit);
}

static Figure two_parts(long count, const char *large, const char *small)
{
    Figure figure = joined(figure_fixed(floor((double)count / 60), 0), large);
    if (count % 60 < 10)
        figure = joined(figure, "0");
    return joined(joined(figure, figure_fixed((double)(count % 60), 0).text), small);
}

Figure figure_duration(double seconds)
{
    if (!(seconds >= 0 && seconds < 1e9))
        return figure_fixed(NAN, 0);
    if (seconds >= 3599.5)
        return two_parts(lround(seconds / 60), "h", "m");
    if (seconds >= 99.95)
        return two_parts(lround(seconds), "m", "s");
    if (seconds >= 0.9995 || seconds == 0)
        return joined(three_digits(seconds), " s");
    if (seconds >= 0.09995)
        return joined(figure_fixed(seconds, 3), " s");
    if (seconds >= 0.9995e-3)
        return joined(three_digits(seconds * 1e3), " ms");
    if (seconds >= 0.9995e-6)
        return joined(three_digits(seconds * 1e6), " us");
    return joined(three_digits(seconds * 1e9), " ns");
}

Figure figure_clock(double seconds)
{
    return seconds >= 0 && seconds < 99.95 ? joined(figure_fixed(seconds, 1), " s")
                                           : figure_duration(seconds);
}

Figure figure_metric(Metric metric, double value)
{
    const MetricInfo *info = metric_row(metric);
    if (metric_is_share(metric))
        return figure_fixed(value, 0);
    /* Small quantities are recorded with many decimals, and large ones with few. */
    return info->decimals >= 3 && !info->machine_wide ? three_digits(value) : figure_count(value);
}

Figure figure_quantity(Quantity quantity, double value)
{
    if (quantity < METRIC_LIMIT)
        return figure_metric(quantity, value);
    if (quantity == QUANTITY_TIME)
        return figure_duration(value);
    const char *prefix = fabs(value) < 1e4 ? "" : number_scale(&value);
    return figure_with(figure_fixed(value, number_decimals(value, 3)), prefix);
}
