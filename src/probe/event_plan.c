#include "probe/event_plan.h"

#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/text.h"

static const EventCode region_events[] = {
    {PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_CPU_CYCLES},
    {PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_INSTRUCTIONS},
};
static const Metric region_metrics[] = {METRIC_CYCLES, METRIC_INSTRUCTIONS};

typedef struct {
    const EventCode *codes[GROUP_EVENTS_MAX];
    int count;
} Trial;

/* Counts the events as one group on this thread. False, with errno, if the kernel refuses. */
static bool run_trial(const Pmu *pmu, const Trial *trial, double seconds, GroupReading *result)
{
    int fds[COUNT_OF(trial->codes)], opened = 0;
    for (; opened < trial->count; opened++) {
        struct perf_event_attr attributes = pmu_attributes(pmu, trial->codes[opened]);
        attributes.disabled = opened == 0; /* disabled members escape the kernel's check */
        fds[opened] = pmu_open(&attributes, 0, -1, opened ? fds[0] : -1, 0);
        if (fds[opened] < 0)
            break;
    }
    bool accepted = opened > 0 && opened == trial->count;
    if (accepted) {
        ioctl(fds[0], PERF_EVENT_IOC_ENABLE, 0);
        for (double end = clock_seconds() + seconds; clock_seconds() < end;)
            continue;
        accepted = pmu_read(fds[0], opened, result);
    }
    int code = errno;
    while (opened > 0)
        close(fds[--opened]);
    errno = code;
    return accepted;
}

static bool accepts(const Pmu *pmu, const EventCode *code)
{
    GroupReading result;
    return run_trial(pmu, &(Trial){{code}, 1}, 0, &result);
}

/* A group can open and yet never run, when the NMI watchdog holds a counter. On a hybrid this
 * thread may be on the wrong kind of core to tell. */
static bool fits(const Pmu *pmu, const Trial *trial)
{
    GroupReading result;
    return run_trial(pmu, trial, 0, &result) && (result.running > 0 || pmu->atom_type);
}

/* With the markers' events, where room is kept for them. */
static Trial group_members(const EventPlan *plan, int group)
{
    Trial trial = {0};
    for (int i = 0; i < plan->event_count; i++)
        if (plan->events[i].group == group)
            trial.codes[trial.count++] = &plan->events[i].code;
    for (size_t i = 0; plan->regions_fit && i < COUNT_OF(region_events); i++)
        trial.codes[trial.count++] = &region_events[i];
    return trial;
}

/* Puts the event in the first group with room. False, with errno, if it cannot be counted. */
static bool add_event(EventPlan *plan, Counter counter, const char *name, const EventCode *code)
{
    int group = SOFTWARE_GROUP;
    if (code->type != PERF_TYPE_SOFTWARE && code->type != PERF_TYPE_TRACEPOINT) {
        for (group++; group < plan->group_count; group++) {
            Trial trial = group_members(plan, group);
            trial.codes[trial.count++] = code;
            if (fits(&plan->pmu, &trial))
                break;
        }
        if (group == plan->group_count && !accepts(&plan->pmu, code))
            return false;
        plan->group_count += group == plan->group_count;
    }
    plan->events[plan->event_count++] = (PlannedEvent){counter, *code, group, name};
    return true;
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
    if (plan->pmu.atom_type && event_plan_find(plan, metric)->code.type == PERF_TYPE_RAW)
        text_append(source->note, sizeof source->note, ", on P-cores only");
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
        add_event(plan, events[i].metric, events[i].name,
                  &(EventCode){PERF_TYPE_SOFTWARE, .config = events[i].config});
        note_counted(plan, metrics, events[i].metric, events[i].name, NULL);
    }
}

static const Profile *choose_profile(const Pmu *pmu)
{
    const Profile *profile = profiles;
    while (!profile_suits(profile, pmu->name) ||
           (profile->required &&
            !accepts(pmu, &(EventCode){PERF_TYPE_RAW, .config = profile->required})))
        profile++;
    return profile;
}

/* Emulators and some hypervisors accept the mode events and count nothing, which would make the
 * remainder claim 100% SMT4. */
static bool witness_modes(const EventPlan *plan)
{
    EventCode codes[PROFILE_EVENTS_MAX];
    Trial trial = {0};
    Error ignored;
    for (const ProfileEvent *event = plan->profile->events; event->name; event++) {
        if (counter_is_mode(event->counter) &&
            profile_encode(event, &codes[trial.count], &ignored)) {
            trial.codes[trial.count] = &codes[trial.count];
            trial.count++;
        }
    }
    GroupReading result;
    uint64_t counted = 0;
    if (run_trial(&plan->pmu, &trial, 50e-6, &result))
        for (int i = 0; i < trial.count; i++)
            counted |= result.values[i];
    return counted;
}

static void add_hardware_events(EventPlan *plan, MetricSet *metrics)
{
    static const Metric wanted[] = {METRIC_CYCLES, METRIC_INSTRUCTIONS, METRIC_ICACHE_PREFETCHES,
                                    METRIC_DCACHE_PREFETCHES};
    char reason[sizeof metrics->source[0].note] = "no PMU";
    if (plan->pmu.has_hardware && plan->pmu.access == ACCESS_NONE) {
        pmu_refusal(&plan->pmu, reason, sizeof reason);
    } else if (plan->pmu.has_hardware) {
        plan->profile = choose_profile(&plan->pmu);
        text_format(reason, sizeof reason, "no such event on this processor");
    }
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        metric_set_source(metrics, wanted[i], ORIGIN_MISSING, reason);
    if (!plan->profile)
        return;

    for (const ProfileEvent *event = plan->profile->events; event->name; event++) {
        EventCode code;
        Error error;
        bool is_metric = event->counter < METRIC_LIMIT;
        if (event->witness_only)
            continue;
        if (!profile_encode(event, &code, &error)) {
            if (is_metric)
                metric_set_source(metrics, event->counter, ORIGIN_MISSING, error.message);
        } else if (add_event(plan, event->counter, event->name, &code) && is_metric) {
            note_counted(plan, metrics, event->counter, event->name, event->substitute);
        }
    }
    plan->modes_count = witness_modes(plan);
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
    if (!accepts(&plan->pmu, &code) || !add_event(plan, metric, name, &code))
        return plan->pmu.has_hardware
                   ? error_errno(error, "cannot count %s: the kernel refuses the event", name)
                   : error_set(error, "cannot count %s: this machine has no PMU", name);
    note_counted(plan, metrics, metric, name, NULL);
    return true;
}

bool event_plan_make(EventPlan *plan, const EventWishes *wishes, MetricSet *metrics, Error *error)
{
    *plan = (EventPlan){.group_count = 1, .regions_fit = wishes->region_counters};
    metrics->count = METRIC_FIRST_EXTRA;
    pmu_detect(&plan->pmu);
    add_software_events(plan, metrics);
    add_hardware_events(plan, metrics);
    bool ok = true;
    for (int i = 0; ok && i < wishes->extra_count; i++)
        ok = add_extra_event(plan, wishes->extra_names[i], metrics, error);
    event_names_release();

    plan->regions_fit = true;
    Trial with_regions = group_members(plan, SOFTWARE_GROUP + 1);
    plan->regions_fit = plan->group_count > 1 &&
                        (plan->group_count == 2 || wishes->region_counters) &&
                        fits(&plan->pmu, &with_regions);
    return ok;
}

const PlannedEvent *event_plan_find(const EventPlan *plan, Counter counter)
{
    for (int i = 0; i < plan->event_count; i++)
        if (plan->events[i].counter == counter)
            return &plan->events[i];
    return NULL;
}

int event_plan_for_regions(const EventPlan *plan, struct perf_event_attr *events, Metric *metrics)
{
    int count = plan->regions_fit ? COUNT_OF(region_events) : 0;
    for (int i = 0; i < count; i++) {
        events[i] = pmu_attributes(&plan->pmu, &region_events[i]);
        metrics[i] = region_metrics[i];
    }
    return count;
}
