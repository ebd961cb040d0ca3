#include "analysis/odd_runs.h"

#include <stdlib.h>

#include "analysis/disturbance.h"
#include "base/memory.h"

/* A run is odd if it is this far from its setting's median: by a share of it, and in units of the
 * usual distance from the median, in the whole study and in its own setting. */
static const double least_distance = 0.12, study_distances = 12, own_distances = 6;

/* One run. The score is the logarithm of its value, with the sign that makes lower better. */
typedef struct {
    unsigned place; /* in the study's runs */
    float score;
} Scored;

/* The runs of one setting, the best first. */
typedef struct {
    Scored *runs;
    size_t count, worse, better; /* the last two count the odd ones at each end */
    double centre, usual_distance;
} Batch;

typedef struct {
    const Study *study;
    Scored *runs;
    Batch *batches;
    size_t run_count, batch_count;
    double *distances; /* from their medians, of all runs but the medians themselves */
    size_t distance_count;
} Survey;

static int by_score(const void *left, const void *right)
{
    double a = ((const Scored *)left)->score, b = ((const Scored *)right)->score;
    return (a > b) - (a < b);
}

static const Run *run_of(const Survey *survey, Scored scored)
{
    return survey->study->runs[scored.place];
}

static void gather(Survey *survey, Goal goal)
{
    const Study *study = survey->study;
    Quantity quantity = aim_quantity(&study->aim, goal);
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        double value = study_counts(study, run) ? study_value(study, run, quantity) : NAN;
        if (isnan(value))
            continue;
        Scored *scored = &survey->runs[survey->run_count++];
        double size = value > 0 ? log(value) : value < 0 ? -log(-value) : -1000;
        *scored = (Scored){(unsigned)i, (float)(goals[goal].maximise ? -size : size)};
        if (scored == survey->runs ||
            !setting_equal(&run_of(survey, scored[-1])->context->setting, &run->context->setting))
            survey->batches[survey->batch_count++].runs = scored;
        survey->batches[survey->batch_count - 1].count++;
    }
}

/* Of an even sample, where there are very many. Reorders the values. */
static double lower_median(double *values, size_t count)
{
    enum { ENOUGH = 1000 };
    size_t step = count / ENOUGH + 1, kept = 0;
    for (size_t i = 0; i < count; i += step) {
        double displaced = values[kept];
        values[kept++] = values[i];
        values[i] = displaced;
    }
    values_sort(values, kept);
    return kept ? values[(kept - 1) / 2] : NAN;
}

/* Noise makes a run worse and seldom better, so of two middle runs the better is the centre. */
static void measure(Survey *survey, Batch *batch)
{
    qsort(batch->runs, batch->count, sizeof(Scored), by_score);
    size_t middle = (batch->count - 1) / 2;
    double *own = survey->distances + survey->distance_count;
    batch->centre = batch->runs[middle].score;
    for (size_t i = 0; i < batch->count; i++)
        if (i != middle)
            survey->distances[survey->distance_count++] =
                fabs(batch->runs[i].score - batch->centre);
    batch->usual_distance = lower_median(own, batch->count - 1);
}

/* Of two runs, either might be the true one, unless the worse is the first of the study. */
static void count_odd(const Survey *survey, Batch *batch, double usual_distance, double best_centre)
{
    size_t count = batch->count;
    const Scored *runs = batch->runs;
    double limit = fmax(least_distance, study_distances * usual_distance);
    if (count > 2)
        limit = fmax(limit, own_distances * batch->usual_distance);
    else if (run_of(survey, runs[count - 1]) != survey->study->first)
        return;
    /* Of three noisy runs two often agree by chance, so without a likely cause it takes more. */
    if (count < 5 && run_of(survey, runs[count - 1]) != survey->study->first)
        limit = fmax(limit, log(1.4));
    if (run_of(survey, runs[count - 1]) == survey->study->first) /* however noisy the rest are */
        limit = fmin(limit, log(5));
    while (runs[count - 1 - batch->worse].score > batch->centre + limit)
        batch->worse++;
    /* Among few runs, a good one may be the only one that nothing went wrong with. */
    double lucky = count < 5 ? fmin(batch->centre - limit, best_centre - M_LN2) //
                             : batch->centre - limit;
    while (runs[batch->better].score < lucky)
        batch->better++;
}

/* A setting that is often slow is a slow setting, so its slow runs stay. */
static bool is_habit(const Survey *survey, const Batch *batch, size_t odd_in_all)
{
    size_t odd = batch->worse + batch->better;
    double elsewhere =
        (double)(odd_in_all - odd + 1) / (double)(survey->run_count - batch->count + 10);
    return odd > 1 && (4 * odd > batch->count ||
                       (odd > 2 && (double)odd > 3 * elsewhere * (double)batch->count));
}

static void set_aside(const Survey *survey, const Batch *batch, size_t odd_in_all)
{
    bool habit = is_habit(survey, batch, odd_in_all);
    double worst_clean = NAN;
    for (size_t i = 0; i < batch->count; i++) {
        const Scored *scored = &batch->runs[i];
        bool is_odd = i < batch->better || i >= batch->count - batch->worse;
        if (is_odd && (!habit || run_of(survey, *scored) == survey->study->first))
            *study_standing(survey->study, run_of(survey, *scored)) = STANDING_ODD;
        else if (!(run_of(survey, *scored)->flags & DISTURBING_FLAGS))
            worst_clean = scored->score;
    }
    /* With a known cause, less is needed. */
    for (size_t i = 0; i < batch->count; i++)
        if (run_of(survey, batch->runs[i])->flags & DISTURBING_FLAGS &&
            batch->runs[i].score > worst_clean + least_distance)
            *study_standing(survey->study, run_of(survey, batch->runs[i])) = STANDING_ODD;
}

void odd_runs_mark(const Study *study, Goal goal)
{
    Survey survey = {study, must_calloc(study->run_count, sizeof(Scored)),
                     must_calloc(study->run_count, sizeof(Batch)),
                     .distances = must_calloc(study->run_count, sizeof(double))};
    gather(&survey, goal);
    Batch *end = survey.batches + survey.batch_count;
    double best_centre = INFINITY;
    for (Batch *batch = survey.batches; batch < end; batch++) {
        measure(&survey, batch);
        best_centre = fmin(best_centre, batch->centre);
    }
    double usual_distance = lower_median(survey.distances, survey.distance_count);
    size_t odd_in_all = 0;
    for (Batch *batch = survey.batches; batch < end; batch++) {
        count_odd(&survey, batch, usual_distance, best_centre);
        odd_in_all += batch->worse + batch->better;
    }
    for (Batch *batch = survey.batches; batch < end; batch++)
        set_aside(&survey, batch, odd_in_all);
    free(survey.runs);
    free(survey.batches);
    free(survey.distances);
}
