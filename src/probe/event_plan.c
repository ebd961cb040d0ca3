#include "probe/event_plan.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "probe/event_trial.h"

static const EventCode region_events[] = {
    {PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_CPU_CYCLES},
    {PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_INSTRUCTIONS},
};
static const Metric region_metrics[] = {METRIC_CYCLES, METRIC_INSTRUCTIONS};

static unsigned kinds_with(const Pmu *pmu, const EventCode *code)
{
    return trial_kinds(pmu, &(Trial){{{*code, ALL_KINDS}}, 1});
}

/* With the markers' events, where room is kept for them. */
static Trial group_members(const EventPlan *plan, int group)
{
    Trial trial = {0};
    for (const PlannedEvent *event = plan->events; event < plan->events + plan->event_count;
         event++)
        if (event->group == group)
            trial_add(&trial, &event->code, event->kinds);
    for (size_t i = 0; plan->regions_fit && i < COUNT_OF(region_events); i++)
        trial_add(&trial, &region_events[i], ALL_KINDS);
    return trial;
}

/* The first hardware group with room for all of `added`, or else the number of a new one. */
static int group_with_room(const EventPlan *plan, const Trial *added, unsigned kinds)
{
    for (int group = SOFTWARE_GROUP + 1; group < plan->group_count; group++) {
        Trial trial = group_members(plan, group);
        if (trial.count + added->count > GROUP_EVENTS_MAX)
            continue;
        for (int i = 0; i < added->count; i++)
            trial_add(&trial, &added->events[i].code, kinds);
        if (trial_fits(&plan->pmu, &trial))
            return group;
    }
    return plan->group_count;
}

/* POWER9 takes an L2 or L3 event only after one of the same family on PMC4. */
static void add_power9_helper(const Pmu *pmu, const EventCode *code, Trial *trial)
{
    enum { PMC_FIELD = 0xf0000, PMC4 = 0x40000 };
    uint64_t unit = code->config >> 12 & 0xf;
    EventCode helper = *code;
    helper.config = (code->config & ~(uint64_t)PMC_FIELD) | PMC4;
    if (code->type == PERF_TYPE_RAW && unit >= 6 && unit <= 9 && helper.config != code->config &&
        profile_names_pmu("power9", pmu->name))
        trial_add(trial, &helper, ALL_KINDS);
}

/* False, with errno, if the event cannot be counted. */
static bool add_event(EventPlan *plan, Counter counter, const char *name, const EventCode *code)
{
    Trial added = {0};
    add_power9_helper(&plan->pmu, code, &added);
    trial_add(&added, code, ALL_KINDS);
    /* To start sooner, a profile's event is tried alone only if it fits no group. */
    bool is_extra = counter >= METRIC_FIRST_EXTRA && counter < METRIC_LIMIT;
    bool alone_first = is_extra || plan->pmu.kind_count > 1;
    unsigned kinds = alone_first ? trial_kinds(&plan->pmu, &added) : 1;
    if (!kinds)
        return false;
    bool software = code->type == PERF_TYPE_SOFTWARE || code->type == PERF_TYPE_TRACEPOINT;
    int group = software ? SOFTWARE_GROUP : group_with_room(plan, &added, kinds);
    if (group == plan->group_count && !alone_first && !trial_kinds(&plan->pmu, &added))
        return false;
    plan->group_count += group == plan->group_count;
    if (added.count > 1)
        plan->events[plan->event_count++] =
            (PlannedEvent){COUNTER_HELPER, added.events[0].code, group, kinds, "helper"};
    plan->events[plan->event_count++] = (PlannedEvent){counter, *code, group, kinds, name};
    return true;
}

static void note_partial(const Pmu *pmu, unsigned kinds, Source *source)
{
    if (__builtin_popcount(kinds) >= pmu->kind_count)
        return;
    source->substitute = true; /* so that the screen marks it */
    for (int kind = 0, named = 0; kind < pmu->kind_count; kind++)
        if (kinds >> kind & 1)
            text_append(source->note, sizeof source->note, "%s%s", named++ ? " and " : ", on ",
                        pmu->kinds[kind].name);
    text_append(source->note, sizeof source->note, " only");
}

static void note_counted(const EventPlan *plan, MetricSet *metrics, Metric metric, const char *name,
                         const char *substitute)
{
    metric_set_source(metrics, metric, ORIGIN_MEASURED, name);
    Source *source = &metrics->source[metric];
    source->substitute = substitute != NULL;
    if (substitute)
        text_append(source->note, sizeof source->note, ", a substitute: %s", substitute);
    if (plan->pmu.access == ACCESS_USER_MODE)
        text_append(source->note, sizeof source->note, ", in user mode only");
    note_partial(&plan->pmu, event_plan_find(plan, metric)->kinds, source);
}

static void add_software_events(EventPlan *plan, MetricSet *metrics)
{
    static const struct {
        Metric metric;
        const char *name;
        uint64_t config;
        PerfAccess needs; /* the scheduler's events happen in the kernel */
    } events[] = {
        {METRIC_FAULTS, "page-faults", PERF_COUNT_SW_PAGE_FAULTS, ACCESS_USER_MODE},
        {METRIC_SWITCHES, "context-switches", PERF_COUNT_SW_CONTEXT_SWITCHES, ACCESS_OWN_TASKS},
        {METRIC_MIGRATIONS, "cpu-migrations", PERF_COUNT_SW_CPU_MIGRATIONS, ACCESS_OWN_TASKS},
    };
    char reason[sizeof metrics->source[0].note];
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        if (plan->pmu.access < events[i].needs) {
            metric_set_source(metrics, events[i].metric, ORIGIN_MISSING,
                              pmu_refusal(&plan->pmu, reason, sizeof reason));
            continue;
        }
        plan->events[plan->event_count++] =
            (PlannedEvent){events[i].metric,
                           {PERF_TYPE_SOFTWARE, .config = events[i].config},
                           SOFTWARE_GROUP,
                           ALL_KINDS,
                           events[i].name};
        note_counted(plan, metrics, events[i].metric, events[i].name, NULL);
    }
}

static const Profile *choose_profile(const Pmu *pmu, bool whole_machine)
{
    const Profile *profile = profiles;
    while (!profile_suits(profile, pmu->name) || (whole_machine && profile->jobs_only) ||
           (profile->required &&
            !kinds_with(pmu, &(EventCode){PERF_TYPE_RAW, .config = profile->required})))
        profile++;
    return profile;
}

/* Emulators and some hypervisors accept the mode events and count nothing, which would make the
 * remainder claim 100% SMT4. */
static bool mode_events_count(const EventPlan *plan)
{
    Trial trial = {0};
    for (int i = 0; i < plan->profile->event_count; i++) {
        const ProfileEvent *event = &plan->profile->events[i];
        if (counter_is_mode(event->counter))
            trial_add(&trial, &(EventCode){PERF_TYPE_RAW, .config = event->raw}, 1);
    }
    return trial_counts(&plan->pmu, &trial);
}

static void add_hardware_events(EventPlan *plan, bool whole_machine, MetricSet *metrics)
{
    static const Metric wanted[] = {METRIC_CYCLES, METRIC_INSTRUCTIONS, METRIC_ICACHE_PREFETCHES,
                                    METRIC_DCACHE_PREFETCHES};
    char reason[sizeof metrics->source[0].note] = "no PMU";
    if (plan->pmu.has_hardware && plan->pmu.access == ACCESS_NONE) {
        pmu_refusal(&plan->pmu, reason, sizeof reason);
    } else if (plan->pmu.has_hardware) {
        plan->profile = choose_profile(&plan->pmu, whole_machine);
        text_format(reason, sizeof reason, "no such event on this processor");
    }
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        metric_set_source(metrics, wanted[i], ORIGIN_MISSING, reason);
    if (!plan->profile)
        return;

    for (int i = 0; i < plan->profile->event_count; i++) {
        const ProfileEvent *event = &plan->profile->events[i];
        EventCode code;
        Error error;
        bool is_metric = event->counter < METRIC_LIMIT;
        if (event->trial_only)
            continue;
        if (!profile_encode(event, &code, &error)) {
            if (is_metric)
                metric_set_source(metrics, event->counter, ORIGIN_MISSING, error.message);
        } else if (add_event(plan, event->counter, event->name, &code) && is_metric) {
            note_counted(plan, metrics, event->counter, event->name, event->substitute);
        }
    }
    plan->modes_count = event_plan_has_modes(plan) && mode_events_count(plan);
}

static bool add_extra_event(EventPlan *plan, const char *name, MetricSet *metrics, Error *error)
{
    const ProfileEvent event = {.name = name};
    EventCode code;
    if (!profile_encode(&event, &code, error)) {
        event_names_suggest(name, error);
        return false;
    }
    Metric metric = metrics->count++;
    text_format(metrics->extra_name[metric - METRIC_FIRST_EXTRA], sizeof metrics->extra_name[0],
                "%s", name);
    /* The kernel counts these two only in kernel mode, and would give a false zero without. */
    bool in_scheduler =
        code.type == PERF_TYPE_SOFTWARE && (code.config == PERF_COUNT_SW_CONTEXT_SWITCHES ||
                                            code.config == PERF_COUNT_SW_CPU_MIGRATIONS);
    char reason[sizeof metrics->source[0].note];
    if (plan->pmu.access < (in_scheduler ? ACCESS_OWN_TASKS : ACCESS_USER_MODE))
        return error_set(error, "cannot count %s: %s; try: %s", name,
                         pmu_refusal(&plan->pmu, reason, sizeof reason),
                         pmu_access_fix(&plan->pmu));
    if (!add_event(plan, metric, name, &code))
        return plan->pmu.has_hardware
                   ? error_errno(error, "cannot count %s: the kernel refuses the event", name)
                   : error_set(error, "cannot count %s: this machine has no PMU", name);
    note_counted(plan, metrics, metric, name, NULL);
    return true;
}

bool event_plan_make(EventPlan *plan, const Pmu *pmu, const EventWishes *wishes, MetricSet *metrics,
                     Error *error)
{
    *plan = (EventPlan){.pmu = *pmu, .group_count = 1, .regions_fit = wishes->region_counters};
    metrics->count = METRIC_FIRST_EXTRA;
    add_software_events(plan, metrics);
    add_hardware_events(plan, wishes->whole_machine, metrics);
    bool ok = true;
    for (int i = 0; ok && i < wishes->extra_count; i++)
        ok = add_extra_event(plan, wishes->extra_names[i], metrics, error);
    event_names_release();

    plan->regions_fit = true;
    Trial with_regions = group_members(plan, SOFTWARE_GROUP + 1);
    plan->regions_fit = plan->group_count > 1 &&
                        (plan->group_count == 2 || wishes->region_counters) &&
                        trial_fits(&plan->pmu, &with_regions);
    return ok;
}

const PlannedEvent *event_plan_find(const EventPlan *plan, Counter counter)
{
    for (int i = 0; i < plan->event_count; i++)
        if (plan->events[i].counter == counter)
            return &plan->events[i];
    return NULL;
}

bool event_plan_has_modes(const EventPlan *plan)
{
    for (int i = 0; i < plan->event_count; i++)
        if (counter_is_mode(plan->events[i].counter))
            return true;
    return false;
}

RegionEvents event_plan_for_regions(const EventPlan *plan)
{
    const Pmu *pmu = &plan->pmu;
    RegionEvents wanted = {.count = plan->regions_fit ? COUNT_OF(region_events) : 0,
                           .pmu_count = pmu->kind_count > 1 ? pmu->kind_count : 0};
    for (int i = 0; i < wanted.count; i++) {
        wanted.events[i] = pmu_attributes(pmu, &region_events[i], 0);
        wanted.metrics[i] = region_metrics[i];
    }
    for (int kind = 0; kind < wanted.pmu_count; kind++)
        wanted.pmu_types[kind] = pmu->kinds[kind].type;
    return wanted;
}
