#include "analysis/comparable.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/disturbance.h"
#include "analysis/gap.h"
#include "analysis/siblings.h"
#include "base/memory.h"

/* A job that ends sooner has done little more than start. */
static const double trivial_s = 0.05;
static const Objection no_objection = {.kind = OBJECTION_NONE};

static double seconds_of(const Group *group)
{
    return group->of[QUANTITY_TIME].mean;
}

/* How many CPUs a group's runs kept busy. NAN if their CPU time was not recorded. */
static double load_of(const Group *group)
{
    return group->cpu_s / seconds_of(group);
}

/* A server, or a job that is judged by its own figure, does as much work as it can. */
static bool does_equal_work(const Study *study)
{
    return study_main_quantity(study) == QUANTITY_TIME && !*study->first->context->client;
}

/* By the test where there are repeats, and otherwise by a wide margin. */
static bool times_differ(const Study *study, const Group *a, const Group *b, const Noise *noise)
{
    Gap gap = gap_between(noise, a, b);
    gap.size = fabs(gap.size);
    if (fabs(seconds_of(a) - seconds_of(b)) < 0.01 && study->first->context->format_version)
        return false; /* the start of a process varies by as much */
    return gap.size > log(1.6) || (gap.size > log(1.1) && gap_chance(gap) < 0.01);
}

static bool any_times_differ(const Study *study)
{
    Noise noise = noise_of(study, QUANTITY_TIME);
    const Group *fastest = study_lowest(study, QUANTITY_TIME, ANY_SMT);
    study_for_each (group, study)
        if (times_differ(study, fastest, group, &noise))
            return true;
    return false;
}

static Objection check_siblings(const Study *study)
{
    const char *doubt = siblings_doubt(study);
    return doubt ? (Objection){OBJECTION_FALSE_SIBLINGS, .text = doubt} : no_objection;
}

/* A setting of which nothing is known may be the best. But more threads than a quota allows are of
 * no use under that quota, so those settings can be done without. */
static Objection check_lost_settings(const Study *study)
{
    const Group *fastest = study_lowest(study, QUANTITY_TIME, ANY_SMT);
    for (const Group *lost = study->empty_groups;
         lost < study->empty_groups + study->empty_group_count; lost++) {
        const Run *run = lost->left_out;
        if (!run || lost->failures)
            continue;
        if (run->flags & FLAG_OUTSIDE_CPUS)
            return (Objection){OBJECTION_OUTSIDE_CPUS, run, .group = lost};
        if (*study_standing(study, run) == STANDING_THROTTLED &&
            (study->group_count < 2 || run->elapsed_s < 0.95 * seconds_of(fastest)))
            return (Objection){OBJECTION_THROTTLED, run, .group = lost};
    }
    return no_objection;
}

/* After a cold cache, the later runs still do the job. After a build, they have nothing to do. */
static bool left_nothing_to_do(const Run *first, const Group *later, bool later_differ)
{
    double ratio = first->elapsed_s / seconds_of(later);
    double cpu_ratio = run_cpu_s(first) / later->cpu_s;
    if (first->flags & DISTURBING_FLAGS && cpu_ratio < 2) /* the same work, and it had to wait */
        return false;
    if (first->elapsed_s < trivial_s / 2) /* the start of a process can vary by as much */
        return false;
    if (!later_differ)
        return ratio >= 10 ||
               (ratio >= 4 && seconds_of(later) < trivial_s && first->elapsed_s > 0.1);
    return ratio >= 100 || (ratio >= 10 && seconds_of(later) < trivial_s) ||
           (ratio >= 20 && cpu_ratio >= 20 && load_of(later) > 0.25);
}

/* The earliest run that finished is compared with the later ones of its setting, even if it was a
 * warm-up. */
static Objection check_first_run(const Study *study)
{
    const Run *first = NULL;
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        if ((!first || run < first) &&
            !(run->flags & (FLAG_FAILED | FLAG_STOPPED | FLAG_SUSPENDED | FLAG_WAITED_FOR_INPUT)))
            first = run;
    }
    const Group *own = first ? study_group(study, &first->context->setting) : NULL;
    if (!own || (own->run_count == 1 && own->runs[0] == first))
        return no_objection;
    Group later = *own;
    if (own->runs[0] == first) { /* not set aside as odd, so it is in the means */
        later.of[QUANTITY_TIME].mean = own->runs[own->run_count - 1]->elapsed_s;
        later.cpu_s = run_cpu_s(own->runs[own->run_count - 1]);
    }
    if (first->elapsed_s < 4 * seconds_of(&later) ||
        !left_nothing_to_do(first, &later, any_times_differ(study)))
        return no_objection;
    return (Objection){OBJECTION_FIRST_RUN, first, own, .amount = seconds_of(&later)};
}

Objection comparable_check_failures(const Study *study)
{
    const Run *first = study->first;
    Objection found = {OBJECTION_LATER_RUNS_FAILED, .run = first};
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        bool gave_up = run->flags & FLAG_FAILED && run->exit_status <= 128 &&
                       run->elapsed_s < first->elapsed_s / 2;
        if (run == first ? run->flags & (FLAG_FAILED | FLAG_STOPPED) : !gave_up)
            return no_objection;
        found.amount +=
            run != first && setting_equal(&run->context->setting, &first->context->setting);
    }
    return study->run_count > 1 ? found : no_objection;
}

/* Unless the first run's own setting failed later too, the other settings may be to blame. */
static Objection check_own_failures(const Study *study)
{
    Objection found = comparable_check_failures(study);
    return found.amount ? found : no_objection;
}

static double least_cpu_s(const Group *group)
{
    double least = NAN;
    for (size_t i = 0; i < group->run_count; i++)
        least = fmin(least, run_cpu_s(group->runs[i]));
    return least;
}

/* Of all the setting's runs, whether they count or not. */
static double most_cpu_s(const Study *study, const Group *group)
{
    double most = NAN;
    for (size_t i = 0; i < study->run_count; i++)
        if (setting_equal(&study->runs[i]->context->setting, &group->setting))
            most = fmax(most, run_cpu_s(study->runs[i]));
    return most;
}

/* More threads may cost more CPU time, as they spin or contend, but cannot save much of it. A slow
 * spell of the machine costs CPU time too. So the base's cheapest run stands for it and, if it has
 * too few to have missed the spell, the group's dearest stands for the group. */
static bool used_less_cpu(const Study *study, const Group *group, const Group *base)
{
    const Setting *own = &group->setting, *fewer = &base->setting;
    DimensionMask others = setting_differences(own, fewer) &
                           ~(DIMENSION_BIT(DIMENSION_THREADS) | DIMENSION_BIT(DIMENSION_SMT));
    double instructions = group->of[METRIC_INSTRUCTIONS].mean / base->of[METRIC_INSTRUCTIONS].mean;
    bool has_more_threads = !others && own->threads > fewer->threads && own->smt >= fewer->smt;
    bool repeated = group->run_count > 1 && base->run_count > 1;
    double least_s = (!has_more_threads ? 0.02 : repeated ? 0.56 : 1.0 / 3) * least_cpu_s(base);
    return base->cpu_s > 2 * trivial_s && load_of(base) > 0.5 && !(instructions > 0.75) &&
           group->cpu_s < least_s && (has_more_threads || group->cpu_s < trivial_s / 4) &&
           (base->run_count > 2 || most_cpu_s(study, group) < least_s);
}

/* How many times faster than `base` a group is, beyond what its further threads could make it. */
static double unexplained_speedup(const Group *group, const Group *base)
{
    double threads = (double)group->setting.threads / fmax(base->setting.threads, 1);
    return seconds_of(base) / seconds_of(group) / fmax(threads, 1);
}

static bool did_less(const Study *study, const Group *group, const Group *base)
{
    bool base_ran_only_first = base->run_count == 1 && base->runs[0] < group->runs[0];
    return used_less_cpu(study, group, base) ||
           (seconds_of(group) < trivial_s && seconds_of(base) > trivial_s / 2 &&
            unexplained_speedup(group, base) >= (base_ran_only_first ? 10 : 100));
}

static int by_params_then_threads(const void *left, const void *right)
{
    const Setting *a = &(*(const Group *const *)left)->setting;
    const Setting *b = &(*(const Group *const *)right)->setting;
    int order = memcmp(a->params, b->params, sizeof a->params);
    return order                      ? order
           : a->threads != b->threads ? a->threads - b->threads
                                      : setting_compare(a, b);
}

/* A param may change the work, so each check keeps to the groups that have the same params. It is
 * given them with the fewest threads first. */
typedef Objection FamilyCheck(const Study *study, const Group *const *family, size_t count);

/* Returns the first objection or, with `unanimous`, one only if every family has it. */
static Objection check_families(const Study *study, FamilyCheck *check, bool unanimous)
{
    const Group **order = must_calloc(study->group_count, sizeof(Group *));
    for (size_t i = 0; i < study->group_count; i++)
        order[i] = &study->groups[i];
    qsort(order, study->group_count, sizeof(Group *), by_params_then_threads);
    Objection found = no_objection;
    for (size_t first = 0, end = 0; first < study->group_count; first = end) {
        while (end < study->group_count &&
               !(setting_differences(&order[first]->setting, &order[end]->setting) & EVERY_PARAM))
            end++;
        found = check(study, order + first, end - first);
        if (unanimous == (found.kind == OBJECTION_NONE))
            break;
    }
    free(order);
    return found;
}

static Objection check_family_work(const Study *study, const Group *const *family, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (did_less(study, family[i], family[0]))
            return (Objection){OBJECTION_LESS_WORK, .group = family[i], .other = family[0]};
        if (did_less(study, family[0], family[i]))
            return (Objection){OBJECTION_LESS_WORK, .group = family[0], .other = family[i]};
        if (family[i]->setting.threads > family[i - 1]->setting.threads &&
            unexplained_speedup(family[i], family[i - 1]) >= 20)
            return (Objection){OBJECTION_LESS_WORK, .group = family[i], .other = family[i - 1]};
    }
    return no_objection;
}

static Objection check_work(const Study *study)
{
    return check_families(study, check_family_work, false);
}

/* How many times the lowest of the groups' means the highest is. NAN if it was not measured. */
static double range_of(const Study *study, Quantity quantity)
{
    double least = NAN, most = NAN;
    study_for_each (group, study) {
        if (group->of[quantity].count) {
            least = fmin(least, group->of[quantity].mean);
            most = fmax(most, group->of[quantity].mean);
        }
    }
    return most / least;
}

double comparable_fixed_seconds(const Study *study)
{
    double least = INFINITY, most = 0;
    study_for_each (group, study) {
        least = fmin(least, group->of[QUANTITY_TIME].min);
        most = fmax(most, seconds_of(group));
    }
    for (Quantity each = QUANTITY_FIRST_JOB_METRIC; each < quantity_count(); each++)
        if (quantity_info(each).is_rate && range_of(study, each) > 1.3 && least > 10 * trivial_s &&
            range_of(study, QUANTITY_TIME) < 1.1)
            return round(10 * least) / 10;
    double seconds = floor(least * 1.001);
    return seconds >= 1 && most < seconds * 1.02 + fmin(0.08 * seconds, 0.5) ? seconds : 0;
}

static bool command_names(const char *command, double number)
{
    for (const char *next = command; *(next += strcspn(next, "0123456789"));) {
        char *end;
        if (strtod(next, &end) == number)
            return true;
        next = end;
    }
    return false;
}

/* Equal times alone may be just that. It takes a sign that the work done in them differed. */
static bool has_fixed_length(const Study *study)
{
    double seconds = comparable_fixed_seconds(study), least_s = NAN, most_s = NAN;
    const Run *run = study->first;
    if (!seconds)
        return false;
    study_for_each (group, study) {
        least_s = fmin(least_s, group->cpu_s);
        most_s = fmax(most_s, group->cpu_s);
    }
    bool only_waits = most_s < 0.02 * seconds;
    /* Threads that gain nothing cost CPU time too, so that sign needs a time very near the mark. */
    bool is_exact = seconds_of(study_lowest(study, QUANTITY_TIME, ANY_SMT)) < 1.01 * seconds + 0.05;
    return *run->context->client || study_first_figure(study) != QUANTITY_TIME ||
           (!only_waits && ((is_exact && most_s > 1.3 * least_s) ||
                            command_names(run->context->command, seconds)));
}

static Objection check_fixed_length(const Study *study)
{
    if (study->aim.goal_given || !has_fixed_length(study))
        return no_objection;
    return (Objection){OBJECTION_FIXED_LENGTH, .amount = comparable_fixed_seconds(study)};
}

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
    if (!(load > 0.25 && fewest->cpu_s > trivial_s / 2) || !may_ignore_count(fewest, most))
        return no_objection;
    Noise noise = noise_of(study, QUANTITY_TIME);
    for (size_t i = 1; i < count; i++) {
        double other = highest_load(family[i]);
        bool both_single = load < 1.1 && other < 1.1;
        if (!(both_single || fabs(log(other / load)) < log(1.1)) ||
            times_differ(study, fewest, family[i], &noise))
            return no_objection;
    }
    return (Objection){OBJECTION_THREADS_IGNORED, .group = fewest, .other = most, .amount = load};
}

/* A server's count is only a number for its command to use. */
static bool counts_threads(const Study *study)
{
    return !*study->first->context->client ||
           strstr(study->first->context->command, THREADS_PLACEHOLDER);
}

Objection comparable_check_threads(const Study *study)
{
    if (!does_equal_work(study) || has_fixed_length(study))
        return no_objection;
    return check_families(study, check_family_threads, true);
}

double comparable_threads_used(const Group *group)
{
    return fmax(mean_busy_threads(group), load_of(group));
}

/* A runtime's helper threads and the stages of a pipeline add a few. */
const Group *comparable_find_extra_threads(const Study *study)
{
    study_for_each (group, study)
        if (study->varying & DIMENSION_BIT(DIMENSION_THREADS) && counts_threads(study) &&
            group->setting.threads &&
            comparable_threads_used(group) > 1.5 * group->setting.threads + 3)
            return group;
    return NULL;
}

bool comparable_all_trivial(const Study *study)
{
    study_for_each (group, study)
        if (seconds_of(group) > trivial_s)
            return false;
    return study->group_count > 1 && does_equal_work(study) &&
           study->first->context->format_version && !any_times_differ(study);
}

bool comparable_server_idle(const Study *study)
{
    study_for_each (group, study)
        if (!(load_of(group) < 0.02 && seconds_of(group) > 4 * trivial_s))
            return false;
    return study->group_count && *study->first->context->client;
}

/* Where something else varies too, that can still be judged. */
static Objection check_threads_alone(const Study *study)
{
    return study->varying == DIMENSION_BIT(DIMENSION_THREADS) ? comparable_check_threads(study)
                                                              : no_objection;
}

Objection comparable_check(const Study *study)
{
    static const struct {
        Objection (*find)(const Study *study);
        size_t least_groups;
        bool needs_equal_work;
    } checks[] = {
        {check_lost_settings, 0, false}, {check_own_failures, 0, false}, {check_siblings, 2, false},
        {check_first_run, 1, true},      {check_fixed_length, 2, false}, {check_work, 2, true},
        {check_threads_alone, 2, true},
    };
    Objection found = no_objection;
    for (size_t i = 0; i < COUNT_OF(checks) && !found.kind; i++)
        if (study->group_count >= checks[i].least_groups &&
            (does_equal_work(study) || !checks[i].needs_equal_work))
            found = checks[i].find(study);
    return found;
}
