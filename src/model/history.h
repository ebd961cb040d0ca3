/* The totals of the latest ticks, across runs. */
#pragma once

#include "model/sample.h"

enum { HISTORY_LENGTH = 512 };

typedef struct {
    int run;
    float time_s, interval_s;
    float of[METRIC_FIRST_EXTRA];
} HistoryPoint;

typedef struct {
    HistoryPoint ring[HISTORY_LENGTH];
    unsigned long added;
} History;

void history_add(History *history, const Sample *sample);
/* Age 0 is the latest. NULL beyond the oldest. */
const HistoryPoint *history_at(const History *history, int age);
