#include "tui/timeline.h"

#include "tui/canvas.h"

enum { STRETCH_MAX = 4 };

/* The chart fills from the left. Each time it is full, more ticks go into each step. Once it holds
 * the whole history it scrolls, by two steps at a time, since a braille cell is two steps wide. */
Timeline timeline_fit(const History *history, int most_steps)
{
    unsigned long pairs = (unsigned long)clamp_int(most_steps, 2, HISTORY_LENGTH) / 2;
    for (int stretch = STRETCH_MAX; stretch > 1; stretch /= 2)
        if (history->added * (unsigned long)stretch <= 2 * pairs)
            return (Timeline){history, (int)history->added * stretch, 1, stretch,
                              (int)history->added - 1};
    unsigned long pair_ticks = 2;
    while (history->added > pairs * pair_ticks && pairs * (pair_ticks + 2) <= HISTORY_LENGTH)
        pair_ticks += 2;
    unsigned long begun = (history->added + pair_ticks - 1) / pair_ticks;
    int ticks = (int)(history->added - (begun > pairs ? begun - pairs : 0) * pair_ticks);
    int ticks_per_step = (int)pair_ticks / 2;
    return (Timeline){history, divide_up(ticks, ticks_per_step), ticks_per_step, 1, ticks - 1};
}

Timeline timeline_halve(Timeline line)
{
    line.steps = divide_up(line.steps, 2);
    if (line.steps_per_tick > 1)
        line.steps_per_tick /= 2;
    else
        line.ticks_per_step *= 2;
    return line;
}

void timeline_means(const Timeline *line, Metric metric, bool is_count, float *means)
{
    for (int step = 0, age = line->oldest; step < line->steps;) {
        float sum = 0, seconds = 0;
        for (int i = 0; i < line->ticks_per_step && age >= 0; i++, age--) {
            const HistoryPoint *point = history_at(line->history, age);
            if (!isnan(point->of[metric])) {
                sum += point->of[metric] * (is_count ? 1 : point->interval_s);
                seconds += point->interval_s;
            }
        }
        for (int i = 0; i < line->steps_per_tick; i++)
            means[step++] = seconds > 0 ? sum / seconds : NAN;
    }
}

double timeline_seconds(const Timeline *line)
{
    double seconds = 0;
    for (int age = 0; age <= line->oldest; age++)
        seconds += history_at(line->history, age)->interval_s;
    return seconds;
}
