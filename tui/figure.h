/* Numbers as short texts, without printf. What was not measured is a dash. */
#pragma once

#include <string.h>

#include "base/number.h"
#include "model/quantity.h"

typedef struct {
    char text[NUMBER_TEXT_MAX + 8];
} Figure;

Figure figure_fixed(double value, int decimals);
/* At most five characters: 7, 0.25, 129, 11.8k, 3.61G. */
Figure figure_count(double value);
/* 129 W, 4.23 kW. */
Figure figure_in_units(double value, const char *unit);
/* 840 us, 12.3 ms, 1.46 s, 2m05s, 3h20m. */
Figure figure_duration(double seconds);
/* A time that is still moving: to a tenth of a second. */
Figure figure_clock(double seconds);
/* A metric's value, or a count's rate. */
Figure figure_metric(Metric metric, double value);
Figure figure_quantity(Quantity quantity, double value);

static inline int figure_length(Figure figure)
{
    return (int)strlen(figure.text);
}

static inline bool figure_missing(Figure figure)
{
    return figure.text[0] == '-' && !figure.text[1];
}

/* With a short unit after it, unless it is missing. */
Figure figure_with(Figure figure, const char *unit);
