/* The machine as a list of hardware threads or of cores, for the tables and the map. */
#pragma once

#include "tui/ui.h"

/* A stretch of the topology's `order`: one CPU, or all of a core. */
typedef struct CpuRow {
    int first, end;
    double key;
} CpuRow;

/* Fills ui->rows, core by core or sorted by a metric, and returns how many there are. */
int cpu_rows_list(Ui *ui, bool cores, int sort);
/* A metric over the row's online CPUs, before ui_scale. */
double cpu_row_value(const Ui *ui, CpuRow row, Metric metric);
bool cpu_row_online(const Ui *ui, CpuRow row);
int cpu_rows_highest(const Ui *ui);
/* Whether the metric is measured for each CPU. */
bool cpu_rows_have(const Ui *ui, Metric metric);
