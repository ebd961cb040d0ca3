#include "tui/cpu_rows.h"

#include <stdlib.h>

#include "analysis/tally.h"
#include "base/memory.h"

double cpu_row_value(const Ui *ui, CpuRow row, Metric metric)
{
    const Topology *topology = ui->snapshot->topology;
    if (row.end - row.first == 1) {
        int cpu = topology->order[row.first];
        return topology->cpus[cpu].online ? ui->reading.cpu[cpu].of[metric] : NAN;
    }
    double total = NAN, weight = 0;
    for (const int *cpu = topology->order + row.first; cpu < topology->order + row.end; cpu++)
        if (topology->cpus[*cpu].online)
            tally_add_metric(&total, &weight, metric, &ui->reading.cpu[*cpu], 1);
    return total;
}

bool cpu_row_online(const Ui *ui, CpuRow row)
{
    const Topology *topology = ui->snapshot->topology;
    for (int i = row.first; i < row.end; i++)
        if (topology->cpus[topology->order[i]].online)
            return true;
    return false;
}

int cpu_rows_highest(const Ui *ui)
{
    const Topology *topology = ui->snapshot->topology;
    int highest = 0;
    for (int i = 0; i < topology->present_count; i++)
        highest = max_int(highest, topology->order[i]);
    return highest;
}

bool cpu_rows_have(const Ui *ui, Metric metric)
{
    int max_smt = ui->snapshot->topology->max_smt;
    if (metric_row(metric)->smt_mode && (max_smt == 1 || !metric_possible(metric, max_smt)))
        return false;
    return ui_has(ui, metric) && metric_row(metric)->cpu_rank;
}

static int by_key(const void *left, const void *right)
{
    const CpuRow *a = left, *b = right;
    return a->key != b->key ? a->key < b->key ? -1 : 1 : a->first - b->first;
}

int cpu_rows_list(Ui *ui, bool cores, int sort)
{
    const Topology *topology = ui->snapshot->topology;
    if (!ui->rows)
        ui->rows = must_calloc((size_t)topology->cpu_limit + 1, sizeof(CpuRow));
    int count = 0;
    for (int first = 0; first < topology->present_count; first = ui->rows[count++].end)
        ui->rows[count] =
            (CpuRow){first, cores ? topology_core_end(topology, first) : first + 1, 0};
    if (sort == BY_CORE)
        return count;
    for (CpuRow *row = ui->rows; row < ui->rows + count; row++) {
        double value = cpu_row_value(ui, *row, (Metric)sort);
        row->key = isnan(value) ? INFINITY : ui->ascending ? value : -value;
    }
    qsort(ui->rows, (size_t)count, sizeof(CpuRow), by_key);
    return count;
}
