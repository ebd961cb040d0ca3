#include "model/history.h"

#include <stddef.h>

void history_add(History *history, const Sample *sample)
{
    HistoryPoint *point = &history->ring[history->added++ % HISTORY_LENGTH];
    point->run = sample->run;
    point->time_s = (float)sample->time_s;
    point->interval_s = (float)sample->interval_s;
    for (int metric = 0; metric < METRIC_FIRST_EXTRA; metric++)
        point->of[metric] = (float)sample->total.of[metric];
}

const HistoryPoint *history_at(const History *history, int age)
{
    if (age >= HISTORY_LENGTH || (unsigned long)age >= history->added)
        return NULL;
    return &history->ring[(history->added - 1 - (unsigned long)age) % HISTORY_LENGTH];
}
