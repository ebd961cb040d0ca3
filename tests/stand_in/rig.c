#include "tests/stand_in/rig.h"

#include <poll.h>

#include "probe/topology_probe.h"

Sampler *sampler;
const SamplerFacts *facts;
EventWishes wishes;
static Topology topology;
static Error error;

static void shut_down(void)
{
    sampler_close(sampler);
    sampler = NULL;
    topology_free(&topology);
    if (stand_in)
        stand_in_shut_down();
}

int rig_close(void **state __attribute__((unused)))
{
    shut_down();
    wishes = (EventWishes){0};
    return 0;
}

void rig_boot(const char *machine)
{
    shut_down();
    setenv("LIBPFM_FORCE_PMU", "perf", true); /* perf's names, whatever the real machine */
    stand_in_boot(machine, NULL);
}

void rig_open(void)
{
    assert_true(topology_read(&topology, stand_in->root, &error));
    sampler = sampler_open(stand_in->root, &topology, &wishes, NULL, &error);
    if (!sampler)
        fail_msg("%s", error.message);
    facts = sampler_facts(sampler);
}

void rig_start(SubjectKind kind)
{
    int cgroup_fd = kind == SUBJECT_JOB && facts->can_count_cgroups ? 0 : -1;
    sampler_attach(sampler,
                   &(Subject){kind, .pid = 1, .cgroup_fd = cgroup_fd, .cpus = &facts->online});
    assert_true(sampler_start(sampler, &error));
}

void rig_run(const char *machine, int threads)
{
    rig_boot(machine);
    rig_open();
    rig_start(SUBJECT_JOB);
    stand_in_load(threads, NULL);
}

void rig_wait(double seconds)
{
    for (double end = stand_in->now + seconds; stand_in->now < end - 1e-9;) {
        stand_in_wait(end - stand_in->now);
        if (poll(&(struct pollfd){sampler_fd(sampler), POLLIN, 0}, 1, 0) > 0)
            sampler_drain(sampler);
    }
}

const Sample *rig_tick(double seconds)
{
    static Values cpus[64];
    static Sample sample = {.cpu = cpus};
    rig_wait(seconds);
    assert_true(sampler_take(sampler, &sample, NAN, &error));
    return &sample;
}

const char *rig_missing(void)
{
    static char text[400];
    return sampler_missing(sampler, text, sizeof text);
}
