/* The POWER9 figures are those of the Raptor wiki's SMT profiling article, for an eight-core Talos
 * II: 3.74 GHz, IPC 1.34 alone and 0.74 at SMT4, 32 W idle and 130 W busy. Its KVM guest had four
 * "siblings" at IPC 1.33, all in ST mode. All other speeds and watts are made up. */
#include "tests/stand_in/machines.h"

#define POWER(name, ...)                                                                           \
    .cpuinfo = "processor\t: 0\ncpu\t\t: " name ", altivec supported\n", .counters = 4,            \
    .ghz = 3.74, .ipc = {1.34, 1.1, 0.74, 0.42}
#define X86(vendor, family, model, name, flags)                                                    \
    .cpuinfo = "processor\t: 0\nvendor_id\t: " vendor "\ncpu family\t: " #family                   \
               "\nmodel\t\t: " #model "\nmodel name\t: " name "\nflags\t\t: fpu" flags "\n",       \
    .threads = 2, .ghz = 4, .ipc = {2.4, 1.5}
#define ARM                                                                                        \
    .cpuinfo = "processor\t: 0\nCPU implementer\t: 0x41\n", .threads = 1, .pmu = ARM_PMU,          \
    .counters = 6, .ghz = 3, .ipc = {2}
#define TALOS                                                                                      \
    POWER("POWER9"), .files = {{"/sys/firmware/opal/msglog", ""}}, .cores = 8, .threads = 4,       \
                     .pmu = POWER9_PMU, .pmu_name = "POWER9", .meter = OCC_METER,                  \
                     .idle_watts = 32, .full_watts = 130, .heat_driver = "ibmpowernv",             \
                     .heat_label = "Chip 0 Core 0"
#define PARTITION(config)                                                                          \
    .files = {{"/proc/device-tree/model", "IBM,9009-42A"},                                         \
              {"/proc/powerpc/lparcfg", "lparcfg 1.9\n" config}}
#define DEDICATED PARTITION("partition_entitled_capacity=400\ncapped=1\nshared_processor_mode=0")

const StandInMachine stand_in_machines[] = {
    {"talos2", TALOS, .counter_speed = 0.5},
    {"ac922", TALOS, .counter_speed = 1, .refused_event = 0x3006c}, /* DD2.1 */
    {"faulty-power9", TALOS, .modes = STUCK_MODES, .frozen_meter = true},
    {"smt8-partition", POWER("POWER9 (architected)"),
     PARTITION("partition_entitled_capacity=150\ncapped=1\nshared_processor_mode=1"), .cores = 2,
     .threads = 8, .pmu = POWER9_PMU, .pmu_name = "POWER9", .modes = HALF_CORE_MODES},
    {"power10", POWER("POWER10 (raw)"), .files = {{"/sys/firmware/opal/msglog", ""}}, .cores = 4,
     .threads = 4, .pmu = POWER10_PMU, .pmu_name = "POWER10"},
    {"power11", POWER("Power11 (architected)"), DEDICATED, .cores = 4, .threads = 8,
     .pmu = POWER10_PMU, .pmu_name = "Power11", .modes = HALF_CORE_MODES},
    {"kvm-guest", POWER("POWER9 (architected)"),
     .files = {{"/proc/device-tree/model", "IBM pSeries (emulated by qemu)"}}, .cores = 1,
     .threads = 4, .false_siblings = true, .pmu = POWER9_PMU, .pmu_name = "POWER9"},
    {"hybrid", X86("GenuineIntel", 6, 186, "Intel Core i7-1370P", ""), .cores = 6, .small_cores = 8,
     .pmu = INTEL_PMU, .pmu_name = "alderlake_hybrid", .counters = 8, .watchdog = true,
     .meter = RAPL_METER, .idle_watts = 4, .full_watts = 60, .counter_speed = 1,
     .heat_driver = "coretemp", .heat_label = "Package id 0"},
    {"granite-rapids", X86("GenuineIntel", 6, 173, "Intel Xeon 6", ""), .cores = 4,
     .files = {{"/proc/sys/kernel/osrelease", "6.1.0-37-amd64"}}, .pmu = INTEL_PMU,
     .pmu_name = "granite_rapids", .counters = 8},
    {"zen", X86("AuthenticAMD", 25, 33, "AMD Ryzen 7 5800X", ""), .cores = 8, .pmu = ZEN_PMU,
     .counters = 6, .watchdog = true, .meter = RAPL_METER, .idle_watts = 25, .full_watts = 120,
     .counter_speed = 1, .heat_driver = "k10temp", .heat_label = "Tctl"},
    {"cloud-vm", X86("GenuineIntel", 6, 143, "Intel Xeon Platinum", " hypervisor"), .cores = 4,
     .pmu = INTEL_PMU, .pmu_name = "sapphire_rapids", .counters = 8, .filtered = true},
    {"unpinned-vm", X86("AuthenticAMD", 25, 1, "AMD EPYC", " hypervisor"), .cores = 4,
     .false_siblings = true, .pmu = ZEN_PMU, .counters = 6},
    {"crowded-vm", X86("AuthenticAMD", 25, 1, "AMD EPYC", " hypervisor"), .cores = 2,
     .false_siblings = true, .host_cores = 1},
    {"ampere", ARM, .cores = 8, .meter = XGENE_METER, .idle_watts = 20, .full_watts = 90,
     .heat_driver = "apm_xgene", .heat_label = "SoC Temperature"},
    {"big-little", ARM, .cores = 2, .small_cores = 4},
    {0},
};
