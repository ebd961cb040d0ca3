#include "tui/timeline.h"

Timeline timeline_fit(const History *history, int most_steps)
{
    /* The chart fills from the left, tightens each time it is full, and in the end scrolls by two
     * steps, which are one cell of braille. */
    unsigned long pairs = most_steps < 2                ? 1
                          : most_steps > HISTORY_LENGTH ? HISTORY_LENGTH / 2
                                                        : most_steps / 2;
    unsigned long pair_ticks = 2;
    while (history->added > pairs * pair_ticks && pairs * (pair_ticks + 2) <= HISTORY_LENGTH)
        pair_ticks += 2;
    unsigned long begun = (history->added + pair_ticks - 1) / pair_ticks;
    int ticks = (int)(history->added - (begun > pairs ? begun - pairs : 0) * pair_ticks);
    int ticks_per_step = (int)pair_ticks / 2;
    return (Timeline){history, (ticks + ticks_per_step - 1) / ticks_per_step, ticks_per_step,
                      ticks - 1};
}

Timeline timeline_halve(Timeline line)
{
    line.steps = (line.steps + 1) / 2;
    line.ticks_per_step *= 2;
    return line;
}

void timeline_means(const Timeline *line, Metric metric, bool is_count, float *means)
{
    for (int step = 0, age = line->oldest; step < line->steps; step++) {
        float sum = 0, seconds = 0;
        for (int i = 0; i < line->ticks_per_step && age >= 0; i++, age--) {
            const HistoryPoint *point = history_at(line->history, age);
            if (!isnan(point->of[metric])) {
                sum += point->of[metric] * (is_count ? 1 : point->interval_s);
                seconds += point->interval_s;
            }
        }
        means[step] = seconds > 0 ? sum / seconds : NAN;
    }
}

double timeline_seconds(const Timeline *line)
{
    double seconds = 0;
    for (int age = 0; age <= line->oldest; age++)
        seconds += history_at(line->history, age)->interval_s;
    return seconds;
}
