/* After Linux's arch/powerpc/perf/isa207-common.c and arch/x86/events/core.c. */
#include "tests/stand_in/events.h"

#include <errno.h>

#include "analysis/overlap.h"

enum { PMC_SHIFT = 16, CRYSTAL_HZ = 25000000 };

static bool is_power(void)
{
    return stand_in->machine.pmu == POWER9_PMU || stand_in->machine.pmu == POWER10_PMU;
}

static bool is_generic(const struct perf_event_attr *event, uint32_t which)
{
    return event->type == PERF_TYPE_HARDWARE && (uint32_t)event->config == which;
}

/* The counter that the event asks for, or 0 for any of PMC1 to PMC4. */
static int power_counter(const struct perf_event_attr *event)
{
    return event->type == PERF_TYPE_RAW ? (int)(event->config >> PMC_SHIFT & 0xf) : 0;
}

static bool power_accepts(const struct perf_event_attr *group, int count, bool of_task)
{
    unsigned taken = 0, movable = 0;
    int programmable = 0, cache_family = -1;
    bool cache_on_pmc4 = false;
    for (const struct perf_event_attr *event = group; event < group + count; event++) {
        int counter = power_counter(event), unit = (int)(event->config >> 12 & 0xf);
        if (event->type == PERF_TYPE_SOFTWARE)
            continue;
        if (counter && taken >> counter & 1)
            return false;
        taken |= 1U << counter;
        programmable += counter <= 4;
        movable |= is_generic(event, PERF_COUNT_HW_CPU_CYCLES) << 6 |
                   is_generic(event, PERF_COUNT_HW_INSTRUCTIONS) << 5;
        if (event->type != PERF_TYPE_RAW || unit < 6 || unit > 9 ||
            stand_in->machine.pmu != POWER9_PMU)
            continue;
        if (cache_family >= 0 && cache_family != (int)(event->config & 0xff))
            return false;
        cache_family = (int)(event->config & 0xff);
        cache_on_pmc4 |= counter == 4;
    }
    programmable -= of_task ? __builtin_popcount(movable & ~taken) : 0;
    return programmable <= 4 && (cache_family < 0 || cache_on_pmc4);
}

/* Intel has fixed counters for cycles and instructions, and the watchdog takes the first. */
static bool x86_has_room(const struct perf_event_attr *group, int count, int cpu, bool watchdog)
{
    int needed = watchdog;
    bool cycles = watchdog, instructions = false;
    for (const struct perf_event_attr *event = group; event < group + count; event++) {
        needed += event->type != PERF_TYPE_SOFTWARE;
        cycles |= is_generic(event, PERF_COUNT_HW_CPU_CYCLES);
        instructions |= is_generic(event, PERF_COUNT_HW_INSTRUCTIONS);
    }
    needed -= stand_in->machine.pmu == INTEL_PMU ? cycles + instructions : 0;
    return needed <= stand_in->machine.counters - (stand_in_is_small(cpu) ? 2 : 0);
}

static bool has_event(const struct perf_event_attr *event, int cpu)
{
    enum {
        L1D_MISSES = PERF_COUNT_HW_CACHE_RESULT_MISS << 16,
        L1D_PREFETCHES = PERF_COUNT_HW_CACHE_OP_PREFETCH << 8
    };
    PmuFamily pmu = stand_in->machine.pmu;
    bool small = stand_in_is_small(cpu), raw = event->type == PERF_TYPE_RAW;
    uint32_t named_pmu = raw ? 0 : (uint32_t)(event->config >> 32), which = (uint32_t)event->config;
    /* An event that names no PMU goes to Intel's P-cores, but to any of Arm's cores. */
    if (!pmu || ((named_pmu || pmu != ARM_PMU) && small != (named_pmu == SMALL_PMU_TYPE)))
        return false;
    if (event->type != PERF_TYPE_HW_CACHE || is_power())
        return true;
    return which & L1D_PREFETCHES ? pmu == ZEN_PMU && which == L1D_PREFETCHES
                                  : !(small && pmu == INTEL_PMU && which == L1D_MISSES);
}

int events_refusal(const struct perf_event_attr *group, int count, int cpu, bool of_task)
{
    const struct perf_event_attr *event = &group[count - 1];
    if (event->type == PERF_TYPE_SOFTWARE)
        return 0;
    if (!has_event(event, cpu))
        return ENOENT;
    bool banned =
        event->type == PERF_TYPE_RAW && (event->config == stand_in->machine.refused_event ||
                                         (event->config == stand_in->refused_later && cpu == 1));
    bool fits =
        is_power() ? power_accepts(group, count, of_task) : x86_has_room(group, count, cpu, false);
    return fits && !banned ? 0 : EINVAL;
}

bool events_get_on(const struct perf_event_attr *group, int count, int cpu)
{
    return is_power() || x86_has_room(group, count, cpu, stand_in->machine.watchdog);
}

static int mode_by_events(int cpu)
{
    const Cpu *cpus = stand_in->topology.cpus;
    int in_half = 0;
    if (stand_in->machine.modes != HALF_CORE_MODES)
        return mode_of_active_threads(
            stand_in->machine.modes == STUCK_MODES ? 4 : stand_in_active(cpu));
    cpuset_for_each (other, &stand_in->busy)
        in_half += cpus[other].core == cpus[cpu].core && other % 2 == cpu % 2;
    return mode_of_active_threads(in_half);
}

static double raw_rate(uint64_t code, int cpu)
{
    double hz = stand_in->machine.ghz * 1e9;
    int mode = mode_by_events(cpu);
    switch (code) {
    case 0x600f4:
    case 0x200f4:
        return hz;
    case 0x500fa:
    case 0x400fa:
        return stand_in_instruction_rate(cpu);
    case 0x1006c:
        return mode == 0 ? hz : 0;
    case 0x3006c:
        return mode == 1 ? hz : 0;
    case 0x2006c:
        return mode == 2 ? hz : 0;
    case 0x488c: /* instruction prefetches, at the article's rates */
        return mode == 2 ? 7603 : 137357;
    case 0x23c:
        return mode == 0 ? CRYSTAL_HZ : 0;
    case 0x83c:
        return mode == 0 ? CRYSTAL_HZ : CRYSTAL_HZ / 2.0;
    case 0x13c:
        return CRYSTAL_HZ;
    default:
        return 20000;
    }
}

double event_rate(const struct perf_event_attr *event, int cpu, bool busy)
{
    const StandInMachine *machine = &stand_in->machine;
    bool cycles = is_generic(event, PERF_COUNT_HW_CPU_CYCLES);
    /* POWER10's PMC5 and 6 count the idle loop too, and an idle x86 thread uses a few cycles. */
    if (!busy && !(machine->pmu == POWER10_PMU && power_counter(event) >= 5))
        return cycles ? 14e6 : 0;
    if (event->type == PERF_TYPE_SOFTWARE)
        return 100;
    if (cycles)
        return machine->ghz * 1e9;
    if (is_generic(event, PERF_COUNT_HW_INSTRUCTIONS))
        return stand_in_instruction_rate(cpu);
    return machine->filtered ? 0 : raw_rate(event->type == PERF_TYPE_RAW ? event->config : 0, cpu);
}
