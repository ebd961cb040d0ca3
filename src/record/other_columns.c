#include "record/other_columns.h"

#include <ctype.h>
#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/run_order.h"
#include "analysis/same_study.h"
#include "analysis/statistics.h"
#include "base/choice.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/text.h"
#include "record/cells.h"

/* A column with more values than this is a row number or a measurement. */
enum { VALUES_MAX = 4096 };

typedef struct {
    char *text;
    uint16_t number; /* in the order of first appearance */
} OtherValue;

typedef struct {
    int index;
    const char *name;
    bool is_harmless;
    void *tree;
    OtherValue **values;
    size_t value_count;
    uint16_t *rows; /* the number of each row's value */
} OtherColumn;

struct OtherColumns {
    OtherColumn items[CSV_COLUMNS_MAX];
    int count;
    size_t row_count;
};

static const char *const harmless_names[] = {
    "",         "x",      "no",        "id",      "*[_. ]id", "*index*", "idx",         "row*",
    "unnamed*", "*note*", "*comment*", "remark*", "rep",      "repeat*", "repetition*", "replica*",
    "trial*",   "iter",   "iteration", "round",   "attempt",  "sample",  "run*",        "*date*",
    "*stamp*",  NULL,
};
static const char *const count_names[] = {
    "*thread*", "*thr",   "*procs", "*proc", "*processes", "*worker*",
    "*jobs",    "*cores", "*cpus",  "ncpu",  "*ranks",     "*tasks",
    "*clients", "n",      "n[pt]",  "[jt]",  NULL,
};

static bool is_among(const char *name, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, name, FNM_CASEFOLD) != 0)
        patterns++;
    return *patterns;
}

OtherColumns *other_columns_open(const CsvIn *in, const bool *known)
{
    OtherColumns *others = must_calloc(1, sizeof *others);
    for (int i = 0; i < in->column_count; i++)
        if (!known[i] && !is_among(in->names[i], harmless_names))
            others->items[others->count++] = (OtherColumn){i, .name = in->names[i]};
    return others;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(((const OtherValue *)left)->text, ((const OtherValue *)right)->text);
}

static const OtherValue *add_value(OtherColumn *column, const char *text)
{
    OtherValue *value = must_calloc(1, sizeof *value);
    *value = (OtherValue){must_strdup(text), (uint16_t)column->value_count};
    tsearch(value, &column->tree, by_text);
    column->values = must_realloc(column->values, column->value_count + 1, sizeof(OtherValue *));
    return column->values[column->value_count++] = value;
}

void other_columns_add_row(OtherColumns *others, const CsvIn *in)
{
    size_t row = others->row_count++;
    for (OtherColumn *column = others->items; column < others->items + others->count; column++) {
        if (column->is_harmless)
            continue;
        const char *text = cell_text(in, column->index);
        OtherValue *const *found =
            tfind(&(OtherValue){.text = (char *)text}, &column->tree, by_text);
        column->is_harmless =
            !found && (column->value_count == VALUES_MAX || strlen(text) >= DIMENSION_TEXT_MAX / 2);
        if (!(row & (row - 1))) /* full at each power of two */
            column->rows = must_realloc(column->rows, 2 * row + 1, sizeof *column->rows);
        if (!column->is_harmless)
            column->rows[row] = (found ? *found : add_value(column, text))->number;
    }
}

/* How the runs of each setting differ between the column's values, and within them. */
typedef struct {
    size_t settings;     /* that have several values */
    size_t unlike;       /* of those, where two values' runs differ by a quarter */
    size_t very_unlike;  /* by a half */
    size_t cells, runs;  /* pairs of a setting and a value, and their runs */
    double repeated_gap; /* the widest between values that were each repeated */
    double widest_gap;
    double squares, freedom; /* of the runs within a value */
} Effect;

typedef struct {
    const OtherColumn *column;
    const Run *first;
} Rows;

static int value_of(const Rows *rows, const Run *run)
{
    return rows->column->rows[run - rows->first];
}

static int compare_settings(const Run *a, const Run *b)
{
    int order = same_study_compare(a, b);
    return order ? order : setting_compare(&a->context->setting, &b->context->setting);
}

static int by_setting_then_value(const Run *a, const Run *b, const void *rows)
{
    int order = compare_settings(a, b);
    return order ? order : value_of(rows, a) - value_of(rows, b);
}

/* Runs of fixed length differ only in the job's own figure. */
static double score_of(const Run *run)
{
    return log(run_figures(run).job_metrics[0] > 0 ? run_figures(run).job_metrics[0]
                                                   : run->elapsed_s);
}

static void add_setting(Effect *effect, const Rows *rows, const Run *const *runs, size_t count)
{
    Summary means = {0}, repeated_means = {0};
    for (size_t end = 0; end < count; effect->cells++) {
        Summary cell = {0};
        for (int value = value_of(rows, runs[end]);
             end < count && value_of(rows, runs[end]) == value; end++)
            summary_add(&cell, score_of(runs[end]));
        summary_add(&means, cell.mean);
        summary_add(&repeated_means, cell.count > 1 ? cell.mean : NAN);
        effect->squares += cell.sd; /* of a summary that is not finished */
        effect->freedom += cell.count - 1;
    }
    effect->runs += count;
    effect->settings += means.count > 1;
    effect->unlike += means.max - means.min > log(1.25);
    effect->very_unlike += means.max - means.min > log(1.5);
    effect->widest_gap = fmax(effect->widest_gap, means.max - means.min);
    effect->repeated_gap = fmax(effect->repeated_gap, repeated_means.max - repeated_means.min);
}

static Effect measure_effect(const OtherColumn *column, const Run *runs, size_t row_count)
{
    const Run **order = must_calloc(row_count, sizeof(Run *));
    size_t count = 0;
    for (const Run *run = runs; run < runs + row_count; run++)
        if (run_is_result(run) && isfinite(score_of(run)))
            order[count++] = run;
    Rows rows = {column, runs};
    runs_sort(order, count, by_setting_then_value, &rows);
    Effect effect = {0};
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_settings(order[first], order[end]) == 0)
            end++;
        add_setting(&effect, &rows, order + first, end - first);
    }
    free(order);
    return effect;
}

/* What a column's values look like. */
typedef struct {
    bool has_gaps, has_fractions;
    bool are_small_numbers; /* whole ones */
    bool count_up;          /* in steps of one, as repeats and rows are numbered */
} Looks;

static Looks look_at(const OtherColumn *column)
{
    Looks looks = {0};
    Summary whole = {0};
    for (size_t i = 0; i < column->value_count; i++) {
        const char *text = column->values[i]->text;
        double number;
        bool is_number = number_parse_real(text, &number);
        looks.has_gaps |= !*text;
        looks.has_fractions |= is_number ? number != floor(number)
                                         : strchr(text, ',') && !text[strspn(text, "0123456789,")];
        summary_add(&whole, is_number ? number : NAN);
    }
    bool all_whole = (size_t)whole.count == column->value_count && !looks.has_fractions;
    looks.are_small_numbers = all_whole && whole.max <= THREADS_LIMIT;
    looks.count_up = all_whole && whole.max - whole.min + 1 == whole.count;
    return looks;
}

static bool separates(const OtherColumn *column, const Run *runs, size_t row_count)
{
    if (column->is_harmless || column->value_count < 2)
        return false;
    Looks looks = look_at(column);
    Effect effect = measure_effect(column, runs, row_count);
    if (looks.are_small_numbers && is_among(column->name, count_names) &&
        effect.widest_gap > 0.05 &&
        (!runs->context->setting.threads || column->value_count < row_count))
        return true;
    if (2 * effect.freedom >= (double)effect.cells) /* most values were repeated */
        return effect.repeated_gap > fmax(0.08, 5 * sqrt(effect.squares / effect.freedom)) ||
               (effect.repeated_gap > M_LN2 && 2 * effect.very_unlike > effect.settings &&
                effect.repeated_gap > 2 * sqrt(effect.squares / effect.freedom));
    /* With one run of each value, only the look of the column tells it from a measurement. */
    if (looks.has_gaps || looks.count_up)
        return false;
    if (effect.settings > 1 && effect.cells == effect.settings * column->value_count)
        return 2 * effect.unlike > effect.settings;
    return 2 * effect.very_unlike > effect.settings && !looks.has_fractions &&
           (column->value_count < effect.runs ||
            (looks.are_small_numbers && !runs->context->setting.threads));
}

static bool make_param(const OtherColumn *column, RunList *list, size_t row_count, Error *error)
{
    char name[CHOICE_NAME_MAX];
    text_format(name, sizeof name, "%s%s", isalpha((unsigned char)*column->name) ? "" : "_",
                column->name);
    for (char *letter = name; *letter; letter++)
        *letter = isalnum((unsigned char)*letter) && isascii(*letter) ? *letter : '_';
    Dimension dimension;
    int *values = must_calloc(column->value_count, sizeof *values);
    bool ok = dimension_add_param(name, &dimension, error);
    for (size_t i = 0; ok && i < column->value_count; i++)
        ok = dimension_parse(dimension, column->values[i]->text, &values[i], error);
    for (size_t row = 0; ok && row < row_count; row++) {
        Run *run = &list->items[list->count - row_count + row];
        RunContext context = *run->context;
        setting_set(&context.setting, dimension, values[column->rows[row]]);
        run->context = run_list_share(list, &context);
    }
    free(values);
    list->guessed_params |= ok ? DIMENSION_BIT(dimension) : 0;
    return ok || error_set(error, "the column %s separates unlike runs, but %s", column->name,
                           error->message);
}

/* The likeliest first: once a column is a param, one that only follows from it separates nothing.
 */
bool other_columns_apply(OtherColumns *others, RunList *list, Error *error)
{
    const Run *runs = list->items + list->count - others->row_count;
    for (int likely = 1; likely >= 0; likely--)
        for (const OtherColumn *column = others->items; column < others->items + others->count;
             column++)
            if (is_among(column->name, count_names) == likely &&
                separates(column, runs, others->row_count) &&
                !make_param(column, list, others->row_count, error))
                return false;
    return true;
}

static void free_value(void *value)
{
    free(((OtherValue *)value)->text);
    free(value);
}

void other_columns_close(OtherColumns *others)
{
    for (OtherColumn *column = others->items; column < others->items + others->count; column++) {
        tdestroy(column->tree, free_value);
        free(column->values);
        free(column->rows);
    }
    free(others);
}
