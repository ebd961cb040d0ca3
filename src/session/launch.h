/* Creates the processes of one run: the job, and the shells of its hooks. Each is left waiting for
 * job_release. */
#pragma once

#include "model/job_environment.h"
#include "session/job_streams.h"

typedef struct {
    const Monitor *monitor;
    JobStreams *streams;
    const Workload *workload;
    const Setting *setting; /* as reached */
    JobNumbers numbers;
} Launch;

/* On the monitor's job_cpus. `marker_fd` may be -1. */
bool launch_job(const Launch *launch, int marker_fd, Job *job, Error *error);
/* As the job's user and with its placeholders, but not confined or counted. */
bool launch_hook(const Launch *launch, const char *command, Job *hook, Error *error);
/* The job as a server, the shell of --ready, and that of --client on `cpus` unless that is empty.
 */
bool launch_server(const Launch *launch, int marker_fd, Job *server, Error *error);
bool launch_probe(const Launch *launch, int output_fd, Job *probe, Error *error);
bool launch_client(const Launch *launch, const CpuSet *cpus, Job *client, Error *error);
