/* Gives every run the same standard input. A file is read again from where it stood. What comes
 * through a pipe is kept in a temporary file, and fed to each run in turn. Nothing is taken from
 * the pipe until a job has shown that it reads, since the data may be meant for the next command,
 * and no more is taken than a job asks for, since it may never end. */
#pragma once

#include <poll.h>
#include <sys/types.h>

#include "base/error.h"

typedef struct {
    struct pollfd *polled; /* the driver's: standard input, or the feed */
    off_t start;           /* where a file stood; otherwise -1 */
    bool replays;          /* it is a pipe, and there may be several runs */

    int copy_fd;
    off_t copied;
    bool job_reads, ended;

    int feed[2]; /* the pipe to this run's job */
    off_t fed;
    ssize_t peeked;               /* bytes in the feed that are still in standard input too */
    double empty_since, waited_s; /* how long the job had nothing to read */
} JobInput;

void job_input_open(JobInput *input, struct pollfd *polled, bool several_runs);
/* The descriptor for the next job's standard input; -1, with errno, on failure. */
int job_input_begin(JobInput *input);
/* Once `polled` has events. */
bool job_input_feed(JobInput *input, Error *error);
/* How long the job had nothing to read, or 0 if it has read nothing. Ask before job_input_end. */
double job_input_waited_s(const JobInput *input);
void job_input_end(JobInput *input);
void job_input_close(JobInput *input);
