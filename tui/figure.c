#include "tui/figure.h"

#include "base/memory.h"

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
    return figure_fixed(value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

static Figure with_prefix(double value, const char *space)
{
    static const char prefixes[][2] = {"", "k", "M", "G", "T", "P", "E"};
    size_t prefix = 0;
    for (; value >= 999.5 && prefix + 1 < COUNT_OF(prefixes); prefix++)
        value /= 1000;
    bool whole = !prefix && (value >= 9.995 || value == floor(value));
    Figure figure = whole ? figure_fixed(value, 0) : three_digits(value);
    return figure_with(figure_with(figure, space), prefixes[prefix]);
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
    switch (metric) {
    case METRIC_IPC:
    case METRIC_GHZ:
    case METRIC_JOB_S:
        return three_digits(value);
    case METRIC_JOB_PCT:
    case METRIC_OTHER_PCT:
    case METRIC_SMT1_PCT:
    case METRIC_SMT2_PCT:
    case METRIC_SMT4_PCT:
    case METRIC_SMT8_PCT:
    case METRIC_STEAL_PCT:
    case METRIC_COVERAGE_PCT:
    case METRIC_PROGRESS_PCT:
        return figure_fixed(value, 0);
    default:
        return figure_count(value);
    }
}
