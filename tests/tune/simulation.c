#include "tests/tune/simulation.h"

#include <math.h>

#include "tests/unit.h"

static double uniform(uint64_t *seed)
{
    return ((double)(random_next(seed) >> 11) + 0.5) / 0x1p53;
}

static double noise_factor(const Landscape *landscape, uint64_t *seed)
{
    double radius = sqrt(-2 * log(uniform(seed)));
    double factor = exp(landscape->noise * radius * cos(2 * M_PI * uniform(seed)));
    return uniform(seed) < landscape->spike_rate ? factor * (1.3 + uniform(seed)) : factor;
}

static double true_seconds(const Landscape *landscape, const SearchPoint *point)
{
    return (landscape->seconds ? landscape->seconds : landscape->value)(landscape, point);
}

static bool is_suitable(const Landscape *landscape, const SearchPoint *point)
{
    return !landscape->shortfall || landscape->shortfall(point) <= 1;
}

static SearchRun run_step(const Landscape *landscape, const SearchStep *step, double factor)
{
    SearchRun run = {step->point, SEARCH_MEASURED,
                     factor * landscape->value(landscape, &step->point),
                     factor * true_seconds(landscape, &step->point),
                     .confirming = step->phase == SEARCH_CONFIRM};
    if (isnan(run.value)) {
        run.outcome = SEARCH_FAILED;
        run.seconds = 0;
    } else if (run.value > step->stop_at) {
        run.outcome = SEARCH_STOPPED;
        run.seconds *= step->stop_at / run.value;
        run.value = step->stop_at;
    } else if (!is_suitable(landscape, &run.point)) {
        run.outcome = SEARCH_UNSUITABLE;
        run.shortfall = landscape->shortfall(&run.point);
    }
    return run;
}

void simulate_search(const Landscape *landscape, unsigned seed, SimulatedSearch *result)
{
    uint64_t state = seed;
    result->seconds = 0;
    for (result->run_count = 0; result->run_count < SIMULATED_RUNS_MAX; result->run_count++) {
        Search search;
        search_open(&search, &landscape->problem, result->runs, result->run_count);
        result->last = search_next(&search);
        search_close(&search);
        if (result->last.phase == SEARCH_DONE)
            return;
        double factor = noise_factor(landscape, &state);
        if (!result->run_count && landscape->cold_factor)
            factor *= landscape->cold_factor;
        bool is_disturbed = landscape->disturbed_run == result->run_count + 1;
        result->runs[result->run_count] =
            run_step(landscape, &result->last, is_disturbed ? 2 * factor : factor);
        result->runs[result->run_count].is_disturbed = is_disturbed;
        result->seconds += result->runs[result->run_count].seconds;
    }
}

/* The true value, turned so that lower is better. NAN where the point cannot be chosen. */
static double true_loss(const Landscape *landscape, const SearchPoint *point)
{
    if (!search_space_allows(&landscape->problem.space, point) || !is_suitable(landscape, point))
        return NAN;
    return landscape->value(landscape, point) * (landscape->problem.maximise ? -1 : 1);
}

typedef struct {
    double loss, seconds;
} Optimum;

/* Steps through all points, valid or not, from all zero. False after the last. */
static bool next_point(const SearchSpace *space, SearchPoint *point)
{
    for (int a = 0; a < space->axis_count; a++) {
        if (++point->at[a] < space->axes[a].count)
            return true;
        point->at[a] = 0;
    }
    return false;
}

static Optimum find_optimum(const Landscape *landscape)
{
    Optimum best = {INFINITY, INFINITY};
    SearchPoint point = {0};
    do {
        if (!isnan(true_loss(landscape, &point))) {
            best.loss = fmin(best.loss, true_loss(landscape, &point));
            best.seconds = fmin(best.seconds, true_seconds(landscape, &point));
        }
    } while (next_point(&landscape->problem.space, &point));
    return best;
}

static bool is_hit(const Landscape *landscape, const SearchPoint *choice, Optimum best)
{
    return true_loss(landscape, choice) <= best.loss + 0.03 * fabs(best.loss);
}

SearchScore score_searches(const Landscape *landscape, int seeds)
{
    static SimulatedSearch search;
    Optimum best = find_optimum(landscape);
    double hits = 0, seconds = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        simulate_search(landscape, (unsigned)seed, &search);
        hits += search.last.has_leader && is_hit(landscape, &search.last.leader, best);
        seconds += search.seconds;
    }
    return (SearchScore){hits / seeds, seconds / best.seconds / seeds};
}

static SearchPoint sweep_once(const Landscape *landscape, int repeat, uint64_t seed,
                              double *seconds)
{
    SearchPoint point = {0}, choice = {0};
    double least = INFINITY;
    do {
        double factors = 0;
        for (int i = 0; i < repeat; i++)
            factors += noise_factor(landscape, &seed);
        *seconds += factors * true_seconds(landscape, &point);
        if (factors * true_loss(landscape, &point) < least) {
            least = factors * true_loss(landscape, &point);
            choice = point;
        }
    } while (next_point(&landscape->problem.space, &point));
    return choice;
}

SearchScore score_sweeps(const Landscape *landscape, int repeat, int seeds)
{
    Optimum best = find_optimum(landscape);
    double hits = 0, seconds = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        SearchPoint choice = sweep_once(landscape, repeat, (uint64_t)seed, &seconds);
        hits += is_hit(landscape, &choice, best);
    }
    return (SearchScore){hits / seeds, seconds / best.seconds / seeds};
}
