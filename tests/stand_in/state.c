/* What follows from the machine and its busy CPUs. */
#include "analysis/overlap.h"
#include "tests/stand_in/stand_in.h"

StandIn *stand_in;

bool stand_in_is_small(int cpu)
{
    const StandInMachine *machine = &stand_in->machine;
    return machine->small_cores && cpu >= machine->cores * machine->threads;
}

int stand_in_active(int cpu)
{
    const Cpu *cpus = stand_in->topology.cpus;
    int active = 0;
    cpuset_for_each (other, &stand_in->busy)
        active +=
            stand_in->machine.false_siblings ? other == cpu : cpus[other].core == cpus[cpu].core;
    return active;
}

double stand_in_instruction_rate(int cpu)
{
    const StandInMachine *machine = &stand_in->machine;
    double ipc = machine->ipc[mode_of_active_threads(stand_in_active(cpu))];
    if (machine->host_cores)
        ipc *= fmin(1, (double)machine->host_cores / cpuset_count(&stand_in->busy));
    return 1e9 * machine->ghz * (stand_in_is_small(cpu) ? ipc / 2 : ipc);
}

/* Power rises in line with the busy cores, and siblings add little. */
double stand_in_watts(void)
{
    const StandInMachine *machine = &stand_in->machine;
    double cores = 0;
    cpuset_for_each (cpu, &stand_in->busy)
        cores += 0.01 + 0.99 / stand_in_active(cpu);
    return machine->idle_watts +
           (machine->full_watts - machine->idle_watts) * cores / stand_in->topology.core_count;
}
