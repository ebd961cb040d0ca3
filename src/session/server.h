/* The job as a server: one that smtmon starts for each run, or one that was running before. */
#pragma once

#include "control/confinement.h"
#include "session/launch.h"

typedef struct {
    Monitor *monitor;   /* NULL without --client */
    struct pollfd *fd;  /* readable when the server has ended */
    CpuSet client_cpus; /* empty for --client-cpus none */
    Job job;
    Confinement *running; /* with -p, in place of `job` */
    bool in_use;          /* from server_start until it has gone or been let go */
    double ready_by;      /* on clock_seconds */
    int probe_output_fd;  /* what --ready last printed */
    JobUsage usage_before;
} Server;

/* Sets the client's cores aside, so call it before any run is planned. Does nothing without
 * --client. Close it whatever the result. */
bool server_open(Server *server, Monitor *monitor, struct pollfd *fd, Error *error);
/* Starts it, or confines the one that is running, on the monitor's job_cpus. */
bool server_start(Server *server, const Launch *launch, int marker_fd, Error *error);
/* Prepares a try of --ready. Fails once the time for that has passed. */
bool server_probe(Server *server, const Launch *launch, Job *probe, Error *error);
/* What to measure from now on. */
Subject server_begin_load(Server *server);
/* Its CPU time since then. */
JobUsage server_usage(const Server *server);
/* Asks it to end, or more firmly the second time. Returns whether there is an end to wait for. */
bool server_stop(Server *server);
/* Once `fd` is readable. Fails unless it ended because it was asked to. `when` finishes the
 * sentence "the server died...". */
bool server_take_end(Server *server, const char *when, Error *error);
/* Call it after the machine has been put back. */
void server_close(Server *server);
