/* search_cost TABLE...: the hits and cost of the search and of full sweeps, as rows of a Markdown
 * table. Each TABLE has a job's true time and energy at every thread count, and perhaps clock rate.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"
#include "record/runs_reader.h"
#include "tests/tune/simulation.h"

enum { SEEDS = 100, CANDIDATES_MAX = 256, GOALS_TRIED = 2 };

typedef struct {
    double numbers[2][CANDIDATES_MAX]; /* of threads, and of kHz */
    int counts[2];
    double figures[GOALS_TRIED][CANDIDATES_MAX][CANDIDATES_MAX]; /* seconds, and joules */
} Curve;

static Curve curve;

/* A table's rows must be in ascending order. */
static int place_of(int axis, double number)
{
    int place = 0;
    while (place < curve.counts[axis] && curve.numbers[axis][place] != number)
        place++;
    if (place == CANDIDATES_MAX)
        abort();
    curve.numbers[axis][place] = number;
    curve.counts[axis] += place == curve.counts[axis];
    return place;
}

static void read_curve(const char *path)
{
    RunList runs = {0};
    MetricSet metrics = {0};
    Error error;
    if (!runs_read(path, &runs, &metrics, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    curve.counts[0] = curve.counts[1] = 0;
    for (const Run *run = runs.items; run < runs.items + runs.count; run++) {
        int threads = place_of(0, run->context->setting.threads),
            khz = place_of(1, run->context->setting.max_freq_khz);
        curve.figures[0][threads][khz] = run->elapsed_s;
        curve.figures[1][threads][khz] = run_figures(run).total.of[METRIC_JOULES];
    }
    run_list_free(&runs);
}

static double figure(const Landscape *self, const SearchPoint *point)
{
    return curve.figures[*(const int *)self->data][point->at[0]][point->at[1]];
}

static double seconds(const Landscape *self, const SearchPoint *point)
{
    (void)self;
    return curve.figures[0][point->at[0]][point->at[1]];
}

static const struct {
    const char *name;
    int repeat; /* 0 for the search */
} methods[] = {{"`smtmon tune`", 0}, {"Every setting once", 1}, {"Every setting five times", 5}};

/* The search is told nothing of the machine, so it has a bend at half of the threads alone. */
static SearchScore score_curve(int goal, int repeat)
{
    bool bends[CANDIDATES_MAX] = {0};
    bends[(curve.counts[0] - 1) / 2] = true;
    SearchPoint start = {{curve.counts[0] - 1, curve.counts[1] - 1}};
    SearchSpace space = {{{curve.counts[0], curve.numbers[0], .bends = bends},
                          {curve.counts[1], .numbers = curve.numbers[1]}},
                         .axis_count = 2};
    SearchProblem problem = {space,
                             .landmarks = &start,
                             .landmark_count = 1,
                             .baseline = &start,
                             .thrift_axis = 0,
                             .tolerance = 0.03,
                             .stops_early = true};
    Landscape landscape = {problem, figure, seconds, .data = &goal, .noise = 0.02};
    return repeat ? score_sweeps(&landscape, repeat, SEEDS) : score_searches(&landscape, SEEDS);
}

int main(int argc, char **argv)
{
    for (size_t m = 0; m < COUNT_OF(methods); m++) {
        printf("| %s |", methods[m].name);
        for (int goal = 0; goal < GOALS_TRIED; goal++) {
            double hits = 0, log_cost = 0;
            for (int i = 1; i < argc; i++) {
                read_curve(argv[i]);
                SearchScore score = score_curve(goal, methods[m].repeat);
                hits += score.hit_rate / (argc - 1);
                log_cost += log(score.cost) / (argc - 1);
            }
            printf(" %.1f%% | %.1f |", 100 * hits, exp(log_cost));
        }
        putchar('\n');
    }
}
