#include "session/tune_space.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "control/placement.h"
#include "session/suggest.h"

_Static_assert((int)DIMENSION_LIMIT <= (int)SEARCH_AXES_MAX, "each dimension is an axis");

static const double hotplug_s_per_cpu = 0.05;

/* For the frequency cap, "none" is a step above the highest. */
static int by_number(const void *left, const void *right, void *dimension)
{
    Dimension which = *(Dimension *)dimension;
    int order = dimension_compare(which, *(const int *)left, *(const int *)right);
    return dimension_info(which)->downwards ? -order : order;
}

static double *numbers_of(Dimension dimension, const int *values, int count)
{
    double *numbers = must_calloc((size_t)count, sizeof *numbers);
    for (int i = 0; i < count; i++) {
        numbers[i] = dimension_number(dimension, values[i]);
        /* "None", or a number that is listed again in another spelling. */
        if (i && !(numbers[i] > numbers[i - 1]))
            numbers[i] = numbers[i - 1] + fabs(numbers[i - 1]) / 10 + 1e-9;
    }
    return numbers;
}

static void set_axis(TuneSpace *space, Dimension dimension, const int *values, int count)
{
    SearchAxis *axis = &space->problem.space.axes[dimension];
    int *own = space->values[dimension] = must_calloc((size_t)count, sizeof *own);
    memcpy(own, values, (size_t)count * sizeof *own);
    axis->count = count;
    axis->is_unfamiliar = dimension >= DIMENSION_FIRST_PARAM;
    axis->bends = must_calloc((size_t)count, sizeof *axis->bends);
    if (count > 1 && dimension_is_numeric(dimension)) {
        qsort_r(own, (size_t)count, sizeof *own, by_number, &dimension);
        axis->numbers = numbers_of(dimension, own, count);
    }
}

/* On a machine whose cores differ, 0 stands for all that each core has. */
static void set_every_level(TuneSpace *space, const Setting *base)
{
    Error refusal;
    int levels[SMT_MODES + 1], count = 0,
                               usual = suggest_resolved(space->topology, (Setting){0}).smt;
    for (int smt = 1;
         smt < 1 << SMT_MODES && placement_check(space->topology, smt, base->method, &refusal);
         smt *= 2)
        levels[count++] = smt;
    if (!count || !usual || usual > levels[count - 1])
        levels[count++] = usual;
    set_axis(space, DIMENSION_SMT, levels, count);
}

static int capacity_at(const TuneSpace *space, int smt)
{
    return suggest_resolved(space->topology, (Setting){.smt = smt}).threads;
}

static int top_of(const TuneSpace *space, Dimension dimension)
{
    return space->problem.space.axes[dimension].count - 1;
}

static void set_every_thread_count(TuneSpace *space)
{
    int most = capacity_at(space, space->values[DIMENSION_SMT][top_of(space, DIMENSION_SMT)]);
    int *counts = must_calloc((size_t)most + 1, sizeof *counts);
    for (int i = 0; i <= most; i++)
        counts[i] = i + 1;
    set_axis(space, DIMENSION_THREADS, counts, most ? most : 1);
    free(counts);
}

/* The highest candidate that is at most `number`, or -1. */
static int place_at_most(const TuneSpace *space, Dimension dimension, double number)
{
    int place = top_of(space, dimension);
    while (place >= 0 && !(dimension_number(dimension, space->values[dimension][place]) <= number))
        place--;
    return place;
}

static void mark_bend(TuneSpace *space, Dimension dimension, double number)
{
    int place = place_at_most(space, dimension, number);
    if (place > 0 && place < top_of(space, dimension))
        ((bool *)space->problem.space.axes[dimension].bends)[place] = true;
}

/* Curves bend where each core gains a thread. They often bend at half of a list too: a second
 * socket starts there, and a virtual machine may hide its SMT. */
static void mark_bends(TuneSpace *space)
{
    for (int smt = 1; smt <= space->topology->max_smt; smt *= 2)
        mark_bend(space, DIMENSION_THREADS, capacity_at(space, smt));
    for (Dimension dimension = 0; (int)dimension < dimension_count(); dimension++) {
        const double *numbers = space->problem.space.axes[dimension].numbers;
        if (numbers && dimension_info(dimension)->application == APPLY_TO_COMMAND)
            mark_bend(space, dimension, numbers[top_of(space, dimension)] / 2);
    }
}

static bool fits_machine(const SearchPoint *point, const void *context)
{
    const TuneSpace *space = context;
    return space->may_oversubscribe ||
           space->values[DIMENSION_THREADS][point->at[DIMENSION_THREADS]] <=
               space->capacity[point->at[DIMENSION_SMT]];
}

static bool is_as_at_start(const SearchPoint *point, const void *context)
{
    const TuneSpace *space = context;
    return point->at[DIMENSION_THREADS] == space->landmarks->at[DIMENSION_THREADS] &&
           point->at[DIMENSION_SMT] == space->landmarks->at[DIMENSION_SMT];
}

void tune_space_hold_threads(TuneSpace *space, bool held)
{
    space->problem.space.is_valid = held ? is_as_at_start : fits_machine;
    space->problem.landmark_count = held ? 1 : top_of(space, DIMENSION_SMT) + 1;
}

/* One thread for each hardware thread of the point's SMT level, or as near as the list allows. */
static SearchPoint filled(const TuneSpace *space, SearchPoint point)
{
    int capacity = capacity_at(space, space->values[DIMENSION_SMT][point.at[DIMENSION_SMT]]);
    int place = place_at_most(space, DIMENSION_THREADS, capacity);
    point.at[DIMENSION_THREADS] = place < 0 ? 0 : place;
    return point;
}

/* The search starts at the top of every number and the first of every list of words, with the
 * machine filled. A list of far more threads than that is for a job that waits, so it starts at its
 * top. Then each lower SMT level is tried, filled. */
static void choose_landmarks(TuneSpace *space)
{
    SearchProblem *problem = &space->problem;
    SearchPoint top = {0};
    for (int a = 0; a < problem->space.axis_count; a++)
        top.at[a] = problem->space.axes[a].numbers ? top_of(space, a) : 0;
    const int *threads = space->values[DIMENSION_THREADS];
    SearchPoint start = filled(space, top);
    if (threads[top.at[DIMENSION_THREADS]] > 4 * space->capacity[top.at[DIMENSION_SMT]])
        start = top;
    problem->landmarks = space->landmarks;
    space->landmarks[problem->landmark_count++] = start;
    while (top.at[DIMENSION_SMT]-- > 0)
        space->landmarks[problem->landmark_count++] = filled(space, top);
}

/* What the user has without smtmon. Params have no default, so they are as at the start. */
static void choose_baseline(TuneSpace *space)
{
    Setting usual = suggest_resolved(space->topology, (Setting){0});
    Setting start = tune_space_setting(space, space->landmarks);
    usual.method = start.method;
    memcpy(usual.params, start.params, sizeof usual.params);
    if (tune_space_point(space, &usual, &space->baseline))
        space->problem.baseline = &space->baseline;
}

static bool uses_thread_count(const char *command)
{
    return strstr(command, THREADS_PLACEHOLDER) || strstr(command, "SMTMON_THREADS");
}

/* A server has as many threads as it likes, unless a command says otherwise. --prepare may write
 * the count into its configuration. */
static bool takes_no_threads(const Options *options)
{
    if (!*options->server.client)
        return false;
    bool used = uses_thread_count(options->server.client) || uses_thread_count(options->prepare);
    for (char *const *word = options->arguments; *word; word++)
        used |= uses_thread_count(*word);
    return !used;
}

void tune_space_open(TuneSpace *space, const Options *options, const Topology *topology,
                     const Setting *base)
{
    *space = (TuneSpace){.topology = topology,
                         .may_oversubscribe = options->lists[DIMENSION_THREADS].given};
    SearchSpace *axes = &space->problem.space;
    *axes =
        (SearchSpace){.axis_count = dimension_count(), .is_valid = fits_machine, .context = space};
    space->problem.thrift_axis = DIMENSION_THREADS;
    for (Dimension dimension = 0; (int)dimension < dimension_count(); dimension++) {
        const ValueList *list = &options->lists[dimension];
        if (list->given)
            set_axis(space, dimension, list->items, list->count);
        else if (dimension == DIMENSION_SMT)
            set_every_level(space, base);
        else if (dimension == DIMENSION_THREADS && !takes_no_threads(options))
            set_every_thread_count(space);
        else
            set_axis(space, dimension,
                     &(int){dimension == DIMENSION_THREADS ? 0 : setting_get(base, dimension)}, 1);
    }
    for (int i = 0; i <= top_of(space, DIMENSION_SMT); i++)
        space->capacity[i] = capacity_at(space, space->values[DIMENSION_SMT][i]);
    if (space->values[DIMENSION_METHOD][0] == SMT_HOTPLUG)
        axes->axes[DIMENSION_SMT].change_s = hotplug_s_per_cpu * topology->present_count / 2;
    mark_bends(space);
    choose_landmarks(space);
    choose_baseline(space);
}

void tune_space_close(TuneSpace *space)
{
    for (int a = 0; a < space->problem.space.axis_count; a++) {
        free(space->values[a]);
        free((void *)space->problem.space.axes[a].numbers);
        free((void *)space->problem.space.axes[a].bends);
    }
}

Setting tune_space_setting(const TuneSpace *space, const SearchPoint *point)
{
    Setting setting = {0};
    for (int a = 0; a < space->problem.space.axis_count; a++)
        setting_set(&setting, a, space->values[a][point->at[a]]);
    return setting;
}

bool tune_space_point(const TuneSpace *space, const Setting *setting, SearchPoint *point)
{
    *point = (SearchPoint){0};
    for (int a = 0; a < space->problem.space.axis_count; a++)
        while (space->values[a][point->at[a]] != setting_get(setting, a) &&
               (a != DIMENSION_THREADS || space->values[a][0]))
            if (++point->at[a] > top_of(space, a))
                return false;
    return true;
}

double tune_space_size(const TuneSpace *space)
{
    double size = 0;
    SearchPoint point = {0};
    int *smt = &point.at[DIMENSION_SMT], *threads = &point.at[DIMENSION_THREADS];
    for (*smt = 0; *smt <= top_of(space, DIMENSION_SMT); ++*smt)
        for (*threads = 0; *threads <= top_of(space, DIMENSION_THREADS); ++*threads)
            size += fits_machine(&point, space);
    for (int a = 0; a < space->problem.space.axis_count; a++)
        if (a != DIMENSION_SMT && a != DIMENSION_THREADS)
            size *= space->problem.space.axes[a].count;
    return size;
}

static bool is_untried(const SearchRun *runs, int count, int axis, int place)
{
    for (int i = 0; i < count; i++)
        if (runs[i].point.at[axis] == place)
            return false;
    return true;
}

static const char *candidate_text(const TuneSpace *space, Dimension dimension, int place,
                                  char buffer[DIMENSION_TEXT_MAX])
{
    const char *text = dimension_text(dimension, space->values[dimension][place], buffer);
    return *text ? text : "none";
}

/* Four or more neighbouring numbers are given as a range. */
static void append_untried(const TuneSpace *space, Dimension dimension, const SearchRun *runs,
                           int count, char *text)
{
    const SearchAxis *axis = &space->problem.space.axes[dimension];
    char buffer[DIMENSION_TEXT_MAX];
    bool named = false;
    for (int first = 0; first < axis->count; first++) {
        if (!is_untried(runs, count, dimension, first))
            continue;
        if (!named)
            text_append(text, UNTRIED_TEXT_MAX, "%s%s", *text ? "; " : "",
                        dimension_info(dimension)->name);
        text_append(text, UNTRIED_TEXT_MAX, "%s %s", named ? "," : "",
                    candidate_text(space, dimension, first, buffer));
        named = true;
        int last = first;
        while (axis->numbers && last + 1 < axis->count &&
               is_untried(runs, count, dimension, last + 1))
            last++;
        if (last > first + 2) {
            text_append(text, UNTRIED_TEXT_MAX, "-%s",
                        candidate_text(space, dimension, last, buffer));
            first = last;
        }
    }
}

char *tune_space_untried(const TuneSpace *space, const SearchRun *runs, int count,
                         char text[UNTRIED_TEXT_MAX])
{
    text[0] = '\0';
    for (int a = 0; a < space->problem.space.axis_count; a++)
        if (space->problem.space.axes[a].count > 1)
            append_untried(space, a, runs, count, text);
    if (strlen(text) == UNTRIED_TEXT_MAX - 1)
        text_format(text + UNTRIED_TEXT_MAX - sizeof "...", sizeof "...", "...");
    return text;
}
