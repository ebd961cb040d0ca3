#include "probe/profiles.h"

#include <linux/perf_event.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

#define PMUS(...) .pmus = ((const char *const[]){__VA_ARGS__, NULL})
#define EVENTS(...)                                                                                \
    .events = (const ProfileEvent[]){__VA_ARGS__},                                                 \
    .event_count = COUNT_OF(((const ProfileEvent[]){__VA_ARGS__}))
#define EVENT(counter_, name_, ...)                                                                \
    {                                                                                              \
        .counter = (counter_), .name = name_, __VA_ARGS__                                          \
    }

#define GENERIC_CYCLES                                                                             \
    EVENT(METRIC_CYCLES, "cycles", ), EVENT(METRIC_INSTRUCTIONS, "instructions", )
#define GENERIC_ICACHE EVENT(METRIC_ICACHE_PREFETCHES, "L1-icache-prefetches", )
#define GENERIC_DCACHE(...) EVENT(METRIC_DCACHE_PREFETCHES, "L1-dcache-prefetches", __VA_ARGS__)

/* These codes pick PMC6 and PMC5, which leaves all four programmable counters free. */
#define POWER_CYCLES                                                                               \
    EVENT(METRIC_CYCLES, "PM_RUN_CYC", .raw = 0x600f4),                                            \
        EVENT(METRIC_INSTRUCTIONS, "PM_RUN_INST_CMPL", .raw = 0x500fa)
#define POWER_ST(...) EVENT(COUNTER_MODE_CYCLES, "PM_RUN_CYC_ST_MODE", .raw = 0x1006c, __VA_ARGS__)
#define POWER_SMT2 EVENT(COUNTER_MODE_CYCLES + 1, "PM_RUN_CYC_SMT2_MODE", .raw = 0x3006c)
#define POWER_SMT4(...)                                                                            \
    EVENT(COUNTER_MODE_CYCLES + 2, "PM_RUN_CYC_SMT4_MODE", .raw = 0x2006c, __VA_ARGS__)
#define POWER_ICACHE(code) EVENT(METRIC_ICACHE_PREFETCHES, "PM_IC_PREF_WRITE", .raw = (code))
#define POWER9_PREFETCHES                                                                          \
    EVENT(METRIC_DCACHE_PREFETCHES, "PM_L1_PREF", .raw = 0x20054), POWER_ICACHE(0x488c)
#define POWER10_PREFETCHES                                                                         \
    EVENT(METRIC_DCACHE_PREFETCHES, "PM_LD_PREFETCH_CACHE_LINE_MISS", .raw = 0x1002c,              \
          .substitute = "prefetches that missed L1"),                                              \
        EVENT(METRIC_ICACHE_PREFETCHES, "PM_IC_PREF_REQ", .raw = 0x40a0,                           \
              .substitute = "prefetch requests")

#define INTEL_ALONE EVENT(COUNTER_ALONE, "CPU_CLK_UNHALTED:ONE_THREAD_ACTIVE", .raw = 0x23c)
#define INTEL_XCLK EVENT(COUNTER_BASE, "CPU_CLK_UNHALTED:REF_XCLK", .raw = 0x13c)
#define INTEL_L2(code)                                                                             \
    EVENT(METRIC_DCACHE_PREFETCHES, "L2_RQSTS:ALL_PF", .raw = (code),                              \
          .substitute = "prefetch requests at L2")

/* Every event has its code here, so that libpfm4 need not be loaded or know the processor. */
const Profile profiles[] = {
    {"POWER8", PMUS("power8"),
     EVENTS(POWER_CYCLES, POWER_ST(), POWER_SMT2, POWER_SMT4(),
            EVENT(COUNTER_MODE_CYCLES + 3, "PM_RUN_CYC_SMT8_MODE", .raw = 0x4006c),
            POWER_ICACHE(0x408e),
            EVENT(METRIC_DCACHE_PREFETCHES, "PM_LSU_L1_PREF", .raw = 0xd8b8))},
    /* SMT4 and PM_L1_PREF both need PMC2, so SMT4 is the remainder and all fits one group. */
    {"POWER9", PMUS("power9"), .required = 0x3006c,
     EVENTS(POWER_CYCLES, POWER_ST(), POWER_SMT2, POWER_SMT4(.trial_only = true),
            POWER9_PREFETCHES)},
    /* DD2.1 refuses the SMT2 event. */
    {"POWER9 DD2.1", PMUS("power9"),
     EVENTS(POWER_CYCLES, POWER_ST(), POWER_SMT4(), POWER9_PREFETCHES)},
    /* ST and the data prefetches both need PMC1, so here ST is the remainder. */
    {"POWER10 and Power11", PMUS("power10", "power11"), .jobs_only = true,
     EVENTS(POWER_CYCLES, POWER_ST(.trial_only = true), POWER_SMT2, POWER_SMT4(),
            POWER10_PREFETCHES)},
    {"POWER10 and Power11, whole machine", PMUS("power10", "power11"),
     EVENTS(EVENT(METRIC_CYCLES, "PM_RUN_CYC", .raw = 0x200f4),
            EVENT(METRIC_INSTRUCTIONS, "PM_RUN_INST_CMPL", .raw = 0x400fa), POWER_ST(), POWER_SMT2,
            POWER_SMT4(.trial_only = true), POWER10_PREFETCHES)},
    {"Intel Sandy and Ivy Bridge", PMUS("sandybridge", "ivybridge"),
     EVENTS(GENERIC_CYCLES, INTEL_XCLK, INTEL_ALONE, INTEL_L2(0xc024))},
    {"Intel Haswell to Cascade Lake", PMUS("haswell", "broadwell", "skylake"),
     EVENTS(GENERIC_CYCLES, INTEL_XCLK, INTEL_ALONE, INTEL_L2(0xf824))},
    {"Intel Ice Lake", PMUS("icelake"), EVENTS(GENERIC_CYCLES, INTEL_XCLK, INTEL_ALONE)},
    /* REF_XCLK's code counts another clock on these. Only P-cores get raw events. */
    {"Intel Sapphire Rapids and later",
     PMUS("sapphire_rapids", "granite_rapids", "alderlake_hybrid", "meteorlake_hybrid"),
     EVENTS(GENERIC_CYCLES,
            EVENT(COUNTER_DISTRIBUTED, "CPU_CLK_UNHALTED:REF_DISTRIBUTED", .raw = 0x83c),
            INTEL_ALONE,
            EVENT(METRIC_DCACHE_PREFETCHES, "L1D.HWPF_MISS", .raw = 0x2051,
                  .substitute = "hardware prefetches that missed L1"))},
    {"AMD Zen", PMUS("zen"),
     EVENTS(GENERIC_CYCLES, GENERIC_DCACHE(.substitute = "hardware prefetch fills"))},
    {"Arm", PMUS("arm"), EVENTS(GENERIC_CYCLES, GENERIC_ICACHE, GENERIC_DCACHE())},
    {"generic", EVENTS(GENERIC_CYCLES, GENERIC_ICACHE, GENERIC_DCACHE())},
};

/* Older kernels do not name a POWER processor's PMU, so then libpfm4 is asked. */
bool profile_names_pmu(const char *pmu, const char *kernel_pmu)
{
#ifdef __powerpc64__
    if (!*kernel_pmu)
        return event_names_have_pmu(pmu);
#endif
    return strcasecmp(pmu, kernel_pmu) == 0;
}

bool profile_suits(const Profile *profile, const char *kernel_pmu)
{
    for (const char *const *pmu = profile->pmus; pmu && *pmu; pmu++)
        if (profile_names_pmu(*pmu, kernel_pmu))
            return true;
    return !profile->pmus;
}

bool profile_encode(const ProfileEvent *event, EventCode *code, Error *error)
{
    enum { PREFETCH_ACCESS = PERF_COUNT_HW_CACHE_OP_PREFETCH << 8 };
    /* libpfm4 hides these names when it does not know the processor. */
    static const struct {
        const char *name;
        EventCode code;
    } generic[] = {
        {"cycles", {PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_CPU_CYCLES}},
        {"instructions", {PERF_TYPE_HARDWARE, .config = PERF_COUNT_HW_INSTRUCTIONS}},
        {"L1-icache-prefetches",
         {PERF_TYPE_HW_CACHE, .config = PERF_COUNT_HW_CACHE_L1I | PREFETCH_ACCESS}},
        {"L1-dcache-prefetches",
         {PERF_TYPE_HW_CACHE, .config = PERF_COUNT_HW_CACHE_L1D | PREFETCH_ACCESS}},
    };
    *code = (EventCode){PERF_TYPE_RAW, .config = event->raw};
    for (size_t i = 0; i < COUNT_OF(generic); i++) {
        if (strcmp(generic[i].name, event->name) == 0) {
            *code = generic[i].code;
            return true;
        }
    }
    return event->raw || event_names_encode(event->name, code, error);
}
