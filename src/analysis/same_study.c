#include "analysis/same_study.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/statistics.h"
#include "base/memory.h"
#include "base/order.h"
#include "model/goal.h"

static const struct {
    size_t offset;
    const char *name;
} identity[] = {
    {offsetof(RunContext, command), "command"},
    {offsetof(RunContext, host), "host"},
    {offsetof(RunContext, cpu_model), "processor"},
    {offsetof(RunContext, kernel), "kernel"},
    {offsetof(RunContext, power_source), "power sensor"},
    {offsetof(RunContext, prepare), "--prepare command"},
    {offsetof(RunContext, cleanup), "--cleanup command"},
    {offsetof(RunContext, client), "--client command"},
};

static const char *text_of(const Run *run, size_t field)
{
    return *(const char *const *)((const char *)run->context + identity[field].offset);
}

static int compare_field(const Run *a, const Run *b, size_t field)
{
    const char *first = text_of(a, field), *second = text_of(b, field);
    return first == second ? 0 : strcmp(first, second);
}

int same_study_compare(const Run *a, const Run *b)
{
    for (size_t field = 0; field < COUNT_OF(identity); field++) {
        int order = compare_field(a, b, field);
        if (order)
            return order;
    }
    /* Files that do not say where or what they ran may have nothing in common. */
    if ((!*a->context->host || !*a->context->command) &&
        a->context->recording != b->context->recording)
        return ORDER(a->context->recording, b->context->recording);
    return ORDER(a->flags & FLAG_SYNTHETIC, b->flags & FLAG_SYNTHETIC);
}

static bool had_other_cpus(const Run *a, const Run *b)
{
    return *a->context->cpus && *b->context->cpus &&
           strcmp(a->context->cpus, b->context->cpus) != 0;
}

static bool had_other_quota(const Run *a, const Run *b)
{
    return a->context->format_version > 1 &&
           b->context->format_version > 1 && /* the first did not record it */
           fabs(fmax(a->context->cpu_quota, 0) - fmax(b->context->cpu_quota, 0)) > 0.005;
}

static const char *or_none(const char *text)
{
    return *text ? text : "none";
}

bool same_study_check(const Run *earlier, const Run *now, Error *error)
{
    if (strcmp(earlier->context->command, now->context->command) != 0)
        return error_set(error, "it is a recording of: %s", earlier->context->command);
    for (size_t field = 0; field < COUNT_OF(identity); field++)
        if (compare_field(earlier, now, field))
            return error_set(error, "its %s was %s, and is now %s", identity[field].name,
                             or_none(text_of(earlier, field)), or_none(text_of(now, field)));
    if ((earlier->flags ^ now->flags) & FLAG_SYNTHETIC)
        return error_set(error, "its runs are made up");
    if (had_other_quota(earlier, now))
        return error_set(error, "its CPU quota was %g, and is now %g (0 is none)",
                         fmax(earlier->context->cpu_quota, 0), fmax(now->context->cpu_quota, 0));
    if (setting_equal(&earlier->context->setting, &now->context->setting) &&
        had_other_cpus(earlier, now))
        return error_set(error, "its run %d had the CPUs %s, and would now have %s",
                         earlier->number, earlier->context->cpus, now->context->cpus);
    return true;
}

/* The finished runs of one setting in one file. */
typedef struct {
    const Run *run;
    size_t setting, count; /* the settings are numbered from 0 */
    double median;         /* of the logarithms of their times, or of the goal's figure */
} Cell;

typedef struct {
    Cell *cells; /* by file */
    size_t cell_count, setting_count;
    double spread; /* of one run; NAN without repeats */
    double *scratch;
} Cells;

static int by_file(const void *left, const void *right)
{
    const Cell *a = left, *b = right;
    return ORDER(a->run, b->run);
}

/* A server's runs are as long as ever after an upgrade; it is their figure that changes. */
static Quantity judged_quantity(const Run *run)
{
    Aim aim;
    Error already_reported;
    return aim_parse(&aim, run->context->goal, "", &already_reported) ? aim_main_quantity(&aim)
                                                                      : QUANTITY_TIME;
}

static Cells gather_cells(const Run *const *runs, size_t count)
{
    Cells all = {must_calloc(count, sizeof(Cell)), .scratch = must_calloc(count, sizeof(double))};
    double *spreads = must_calloc(count, sizeof(double));
    size_t spread_count = 0;
    Quantity quantity = judged_quantity(runs[0]);
    for (size_t first = 0, end = 0; first < count; first = end) {
        all.setting_count += !first || !setting_equal(&runs[first - 1]->context->setting,
                                                      &runs[first]->context->setting);
        Cell cell = {runs[first], .setting = all.setting_count - 1};
        for (; end < count && runs[end]->context->recording == cell.run->context->recording &&
               setting_equal(&runs[end]->context->setting, &cell.run->context->setting);
             end++) {
            double value = quantity_of_run(runs[end], quantity);
            if (run_is_result(runs[end]) && value > 0)
                all.scratch[cell.count++] = log(value);
        }
        values_sort(all.scratch, cell.count);
        cell.median = cell.count ? all.scratch[(cell.count - 1) / 2] : NAN;
        /* The better half alone, so that a cold run does not widen it. */
        if (cell.count > 1)
            spreads[spread_count++] =
                1.5 * (all.scratch[cell.count / 2] - all.scratch[(cell.count - 1) / 4]);
        all.cells[all.cell_count++] = cell;
    }
    values_sort(spreads, spread_count);
    all.spread = spread_count ? sorted_median(spreads, spread_count) : NAN;
    free(spreads);
    qsort(all.cells, all.cell_count, sizeof(Cell), by_file);
    return all;
}

/* Whether one file's cells disagree with those known of a part, at one setting or on the whole. */
static bool disagrees(const Cells *all, const Cell *file, size_t count, const Cell *const *known)
{
    size_t common = 0;
    double variance = 0;
    for (const Cell *cell = file; cell < file + count; cell++) {
        const Cell *other = known[cell->setting];
        if (other &&
            (had_other_cpus(cell->run, other->run) || had_other_quota(cell->run, other->run)))
            return true;
        if (!other || !other->count || !cell->count)
            continue;
        double gap = all->scratch[common++] = cell->median - other->median;
        double error = all->spread * sqrt(1.0 / (double)cell->count + 1.0 / (double)other->count);
        if (cell->count > 1 && other->count > 1 && fabs(gap) > fmax(0.2, 6 * error))
            return true;
        variance += error * error;
    }
    if (!common)
        return false;
    values_sort(all->scratch, common);
    double limit = isnan(variance) ? log(1.4) : fmax(0.1, 5 * sqrt(variance) / (double)common);
    return fabs(sorted_median(all->scratch, common)) > fmin(limit, M_LN2);
}

int same_study_split(const Run *const *runs, size_t count, int *parts)
{
    Cells all = gather_cells(runs, count);
    const Cell ***known = NULL; /* for each part, the first cell of each setting */
    int part_count = 0;
    for (Cell *file = all.cells, *end = file; file < all.cells + all.cell_count; file = end) {
        while (end < all.cells + all.cell_count &&
               end->run->context->recording == file->run->context->recording)
            end++;
        int part = 0;
        while (part < part_count && disagrees(&all, file, (size_t)(end - file), known[part]))
            part++;
        if (part == part_count) {
            known = must_realloc(known, (size_t)++part_count, sizeof *known);
            known[part] = must_calloc(all.setting_count, sizeof(Cell *));
        }
        parts[file->run->context->recording] = part;
        for (const Cell *cell = file; cell < end; cell++)
            if (!known[part][cell->setting] || !known[part][cell->setting]->count)
                known[part][cell->setting] = cell;
    }
    for (int part = 0; part < part_count; part++)
        free(known[part]);
    free(known);
    free(all.cells);
    free(all.scratch);
    return part_count;
}
