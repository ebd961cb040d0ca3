#include "analysis/same_work.h"

#include "analysis/disturbance.h"
#include "analysis/evidence.h"

/* After a cold cache, the later runs still do the job. After a build, they have nothing to do. */
static bool left_nothing_to_do(const Run *first, const Group *later, bool later_differ)
{
    double ratio = first->elapsed_s / evidence_seconds(later);
    double cpu_ratio = run_cpu_s(first) / later->cpu_s;
    if (first->flags & DISTURBING_FLAGS && cpu_ratio < 2) /* the same work, and it had to wait */
        return false;
    if (first->elapsed_s < TRIVIAL_S / 2) /* the start of a process can vary by as much */
        return false;
    if (!later_differ)
        return ratio >= 10 ||
               (ratio >= 4 && evidence_seconds(later) < TRIVIAL_S && first->elapsed_s > 0.1);
    return ratio >= 100 || (ratio >= 10 && evidence_seconds(later) < TRIVIAL_S) ||
           (ratio >= 20 && cpu_ratio >= 20 && evidence_load(later) > 0.25);
}

/* The earliest run that finished is compared with the later ones of its setting, even if it was a
 * warm-up. */
Objection same_work_check_first_run(const Study *study)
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
        return NO_OBJECTION;
    Group later = *own;
    if (own->runs[0] == first) { /* not set aside as odd, so it is in the means */
        later.of[QUANTITY_TIME].mean = own->runs[own->run_count - 1]->elapsed_s;
        later.cpu_s = run_cpu_s(own->runs[own->run_count - 1]);
    }
    if (first->elapsed_s < 4 * evidence_seconds(&later) ||
        !left_nothing_to_do(first, &later, evidence_any_times_differ(study)))
        return NO_OBJECTION;
    return (Objection){OBJECTION_FIRST_RUN, first, own, .amount = evidence_seconds(&later)};
}

Objection same_work_check_failures(const Study *study)
{
    const Run *first = study->first;
    Objection found = {OBJECTION_LATER_RUNS_FAILED, .run = first};
    for (size_t i = 0; i < study->run_count; i++) {
        const Run *run = study->runs[i];
        bool gave_up = run->flags & FLAG_FAILED && run->exit_status <= 128 &&
                       run->elapsed_s < first->elapsed_s / 2;
        if (run == first ? run->flags & (FLAG_FAILED | FLAG_STOPPED) : !gave_up)
            return NO_OBJECTION;
        found.amount +=
            run != first && setting_equal(&run->context->setting, &first->context->setting);
    }
    return study->run_count > 1 ? found : NO_OBJECTION;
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

/* Threads that spin use far more CPU time beside other work. And OpenMP stops spinning once it has
 * more threads than CPUs, which saves CPU time but no elapsed time. */
static bool may_have_spun(const Group *base, const Group *group)
{
    return base->setting.threads > 1 && (base->flags & FLAG_SHARED_CORES ||
                                         evidence_seconds(group) > 0.8 * evidence_seconds(base));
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
    bool has_more_threads = !others && own->threads > fewer->threads && own->smt >= fewer->smt &&
                            !may_have_spun(base, group);
    bool repeated = group->run_count > 1 && base->run_count > 1;
    double least_s = (!has_more_threads ? 0.02 : repeated ? 0.56 : 1.0 / 3) * least_cpu_s(base);
    return base->cpu_s > 2 * TRIVIAL_S && evidence_load(base) > 0.5 && !(instructions > 0.75) &&
           group->cpu_s < least_s && (has_more_threads || group->cpu_s < TRIVIAL_S / 4) &&
           (base->run_count > 2 || most_cpu_s(study, group) < least_s);
}

/* How many times faster than `base` a group is, beyond what its further threads could make it. */
static double unexplained_speedup(const Group *group, const Group *base)
{
    double threads = (double)group->setting.threads / fmax(base->setting.threads, 1);
    return evidence_seconds(base) / evidence_seconds(group) / fmax(threads, 1);
}

static bool did_less(const Study *study, const Group *group, const Group *base)
{
    bool base_ran_only_first = base->run_count == 1 && base->runs[0] < group->runs[0];
    return used_less_cpu(study, group, base) ||
           (evidence_seconds(group) < TRIVIAL_S && evidence_seconds(base) > TRIVIAL_S / 2 &&
            unexplained_speedup(group, base) >= (base_ran_only_first ? 10 : 100));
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
    return NO_OBJECTION;
}

Objection same_work_check_settings(const Study *study)
{
    return evidence_check_families(study, check_family_work, false);
}

bool same_work_is_trivial(const Study *study)
{
    study_for_each (group, study)
        if (evidence_seconds(group) > TRIVIAL_S)
            return false;
    return study->group_count > 1 && evidence_expects_equal_work(study) &&
           study->first->context->format_version && !evidence_any_times_differ(study);
}
