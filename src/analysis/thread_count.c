#include "analysis/thread_count.h"

#include <string.h>

#include "analysis/disturbance.h"
#include "analysis/evidence.h"
#include "analysis/fixed_length.h"

/* The most threads that a group could have kept busy. */
static double room_for(const Group *group)
{
    const Run *run = group->runs[0];
    int cpus = run_cpu_count(run);
    return fmin(fmin(group->setting.threads, cpus ? cpus : INFINITY), run->context->cpu_quota);
}

/* Other work lowers a run's load, so the highest is the truest. */
static double highest_load(const Group *group)
{
    double highest = NAN;
    for (size_t i = 0; i < group->run_count; i++)
        highest = fmax(highest, run_cpu_s(group->runs[i]) / group->runs[i]->elapsed_s);
    return highest;
}

static double mean_busy_threads(const Group *group)
{
    Summary busy = {0};
    for (size_t i = 0; i < group->run_count; i++)
        summary_add(&busy, run_figures(group->runs[i]).busy_threads);
    return busy.count ? busy.mean : NAN;
}

/* A job that starts the threads and gains nothing by them does follow the count. Without a count of
 * its threads, that shows only if there were CPUs for them. */
static bool may_ignore_count(const Group *fewest, const Group *most)
{
    double started = mean_busy_threads(most) / mean_busy_threads(fewest);
    if (!fewest->setting.threads || most->setting.threads < 1.5 * fewest->setting.threads)
        return false;
    if (disturbance_is_throughout(most)) /* other work may be what kept the load down */
        return mean_busy_threads(most) < 1.5;
    return isnan(started) ? room_for(most) >= 1.5 * room_for(fewest) : started < 1.4;
}

static Objection check_family_threads(const Study *study, const Group *const *family, size_t count)
{
    const Group *fewest = family[0], *most = family[count - 1];
    double load = highest_load(fewest);
    if (!(load > 0.25 && fewest->cpu_s > TRIVIAL_S / 2) || !may_ignore_count(fewest, most))
        return NO_OBJECTION;
    Noise noise = noise_of(study, QUANTITY_TIME);
    for (size_t i = 1; i < count; i++) {
        double other = highest_load(family[i]);
        bool both_single = load < 1.1 && other < 1.1;
        if (!(both_single || fabs(log(other / load)) < log(1.1)) ||
            evidence_times_differ(study, fewest, family[i], &noise))
            return NO_OBJECTION;
    }
    return (Objection){OBJECTION_THREADS_IGNORED, .group = fewest, .other = most, .amount = load};
}

/* A server's count is only a number for its command to use. */
static bool counts_threads(const Study *study)
{
    return !*study->first->context->client ||
           strstr(study->first->context->command, THREADS_PLACEHOLDER);
}

Objection thread_count_check(const Study *study)
{
    if (!evidence_expects_equal_work(study) || fixed_length_is_evident(study))
        return NO_OBJECTION;
    return evidence_check_families(study, check_family_threads, true);
}

double thread_count_used(const Group *group)
{
    return fmax(mean_busy_threads(group), evidence_load(group));
}

/* A runtime's helper threads and the stages of a pipeline add a few. */
const Group *thread_count_find_extra(const Study *study)
{
    study_for_each (group, study)
        if (study->varying & DIMENSION_BIT(DIMENSION_THREADS) && counts_threads(study) &&
            group->setting.threads && thread_count_used(group) > 1.5 * group->setting.threads + 3)
            return group;
    return NULL;
}
