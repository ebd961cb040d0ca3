/* The standard streams of the job and its hooks, and the job's progress pipe. */
#pragma once

#include <poll.h>

#include "dots/dot_grid.h"
#include "session/job_input.h"
#include "session/monitor.h"
#include "session/progress_lines.h"
#include "session/workload.h"

/* With --metric, the job's standard output and error pass through the two searched pipes. */
enum {
    STREAM_SEARCHED,
    STREAM_OUTPUT = STREAM_SEARCHED + FINDER_STREAMS,
    STREAM_PROGRESS,
    STREAM_INPUT,
    STREAM_FDS
};

typedef struct {
    const Monitor *monitor;
    struct pollfd *fds; /* STREAM_FDS of the driver's */
    int null_fd;
    /* For all but the job's results: smtmon's standard error or, on the screen, a pipe. */
    int messages_fd;
    JobInput input;
    bool shares_terminal; /* see JobRequest */
    int progress_fd, matches_fd;
    ProgressLines progress;
    JobOutput *output;           /* NULL when headless */
    unsigned long earlier_lines; /* of `output`, from before the latest process */
    DotGrid *dots;
    FigureFinder finder;
    struct {
        int write_fd, destination;
    } searched[FINDER_STREAMS];
    int output_errno; /* why searched output could not be passed on; else 0 */
} JobStreams;

/* Close them whatever the result. */
bool job_streams_open(JobStreams *streams, const Monitor *monitor, struct pollfd *fds,
                      bool several_runs, Error *error);
/* Before the job or the server starts. */
void job_streams_begin_run(JobStreams *streams);
/* These three fill in the request's descriptors. */
void job_streams_for_server(JobStreams *streams, JobRequest *request);
void job_streams_for_hook(JobStreams *streams, JobRequest *request);
bool job_streams_for_job(JobStreams *streams, const Workload *workload, JobRequest *request,
                         Error *error);
/* Handles the events on `fds`. */
bool job_streams_input(JobStreams *streams, Error *error);
/* Fails once searched output has been lost, as to a full disk or a reader that has gone. The job
 * cannot notice that itself, since it writes to smtmon. */
bool job_streams_check_output(const JobStreams *streams, Error *error);
/* Brings the lines of `output` up to date. */
void job_streams_tick(JobStreams *streams);
/* Reads what a process left in the pipes when it ended. */
void job_streams_drain(JobStreams *streams);
/* The last line of the latest hook or job; "" if there was none, or the user has seen it. */
const char *job_streams_last_line(const JobStreams *streams);
/* Those of --metric, from the output of this run; see figure_finder_end. The rest are NAN. */
bool job_streams_take_figures(JobStreams *streams, double figures[JOB_METRICS_LIMIT], Error *error);
/* After a job. One that succeeded may have written matches for the dot plot. */
void job_streams_end_job(JobStreams *streams, bool succeeded);
void job_streams_close(JobStreams *streams);
