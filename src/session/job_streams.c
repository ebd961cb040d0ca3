#include "session/job_streams.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

enum { READ_BYTES = 1 << 16, OUTPUT_PIPE_BYTES = 1 << 20 };

/* Returns the end that the job writes to. The job's user owns it, so that the job can open it
 * again as /dev/stdout. */
static int open_pipe(JobStreams *streams, int which)
{
    const Invoker *user = &streams->monitor->options->user;
    int ends[2] = {-1, -1};
    if (pipe2(ends, O_CLOEXEC) == 0)
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
    streams->fds[which] = (struct pollfd){ends[0], POLLIN, 0};
    if (user->known && fchown(ends[1], user->uid, user->gid) != 0)
        file_close(&ends[1]);
    return ends[1];
}

static bool searches_output(const JobStreams *streams)
{
    return streams->monitor->options->figures.of[0];
}

bool job_streams_open(JobStreams *streams, const Monitor *monitor, struct pollfd *fds,
                      bool several_runs, Error *error)
{
    *streams = (JobStreams){.monitor = monitor,
                            .fds = fds,
                            .null_fd = open("/dev/null", O_RDWR | O_CLOEXEC),
                            .messages_fd = STDERR_FILENO,
                            .shares_terminal = monitor->headless && tcgetpgrp(STDIN_FILENO) > 0,
                            .progress_fd = -1,
                            .matches_fd = -1};
    job_input_open(&streams->input, &fds[STREAM_INPUT], several_runs);
    if (!monitor->headless) {
        monitor->snapshot->output = streams->output = must_calloc(1, sizeof(JobOutput));
        streams->messages_fd = open_pipe(streams, STREAM_OUTPUT);
        fcntl(streams->messages_fd, F_SETPIPE_SZ, OUTPUT_PIPE_BYTES);
    }
    bool ok = streams->null_fd >= 0 && streams->messages_fd >= 0;
    for (int i = 0; i < FINDER_STREAMS && searches_output(streams); i++)
        ok &= (streams->searched[i].write_fd = open_pipe(streams, STREAM_SEARCHED + i)) >= 0;
    return ok || error_errno(error, "cannot open the job's output");
}

static void begin_output(JobStreams *streams)
{
    if (streams->output) {
        job_output_update(streams->output);
        streams->output->line_open = false;
        streams->earlier_lines = streams->output->lines;
    }
}

const char *job_streams_last_line(const JobStreams *streams)
{
    const JobOutput *output = streams->output;
    return output && output->lines > streams->earlier_lines ? job_output_line(output, 0) : "";
}

void job_streams_for_hook(JobStreams *streams, JobRequest *request)
{
    begin_output(streams);
    request->stdio[STDIN_FILENO] = streams->null_fd;
    request->stdio[STDOUT_FILENO] = request->stdio[STDERR_FILENO] = streams->messages_fd;
    request->progress_fd = -1;
    request->shares_terminal = streams->shares_terminal;
}

/* On the screen, the terminal's keys are smtmon's. */
static int job_input(JobStreams *streams)
{
    return !streams->monitor->headless && isatty(STDIN_FILENO) ? streams->null_fd
                                                               : job_input_begin(&streams->input);
}

static int job_output(JobStreams *streams, const BundledJob *bundled)
{
    if (streams->monitor->headless && bundled)
        return streams->null_fd;
    if (streams->monitor->headless && strcmp(streams->monitor->options->record_path, "-") != 0)
        return STDOUT_FILENO;
    if (bundled && bundled->writes_matches)
        return streams->matches_fd = memfd_create("matches", MFD_CLOEXEC);
    return streams->messages_fd;
}

void job_streams_begin_run(JobStreams *streams)
{
    if (searches_output(streams))
        figure_finder_begin(&streams->finder, &streams->monitor->options->figures);
}

static bool is_same_file(int a, int b)
{
    struct stat first, second;
    return fstat(a, &first) == 0 && fstat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Two streams that go to one place share a pipe, which keeps their lines in order. */
static void give_outputs(JobStreams *streams, int results_fd, JobRequest *request)
{
    request->stdio[STDOUT_FILENO] = results_fd;
    request->stdio[STDERR_FILENO] = streams->messages_fd;
    if (!searches_output(streams) || results_fd < 0)
        return;
    streams->searched[0].destination = results_fd;
    streams->searched[1].destination = streams->messages_fd;
    request->stdio[STDOUT_FILENO] = streams->searched[0].write_fd;
    request->stdio[STDERR_FILENO] =
        streams->searched[!is_same_file(results_fd, streams->messages_fd)].write_fd;
}

void job_streams_for_server(JobStreams *streams, JobRequest *request)
{
    begin_output(streams);
    request->stdio[STDIN_FILENO] = streams->null_fd;
    give_outputs(streams, job_output(streams, NULL), request);
    request->progress_fd = -1;
}

bool job_streams_for_job(JobStreams *streams, const Workload *workload, JobRequest *request,
                         Error *error)
{
    begin_output(streams);
    streams->progress = (ProgressLines){.pct = NAN};
    request->stdio[STDIN_FILENO] = job_input(streams);
    give_outputs(streams, job_output(streams, workload->bundled), request);
    request->progress_fd = streams->progress_fd = open_pipe(streams, STREAM_PROGRESS);
    request->shares_terminal = streams->shares_terminal;
    return (request->stdio[STDIN_FILENO] >= 0 && request->stdio[STDOUT_FILENO] >= 0 &&
            request->progress_fd >= 0) ||
           error_errno(error, "cannot start the job");
}

static void search_and_pass_on(JobStreams *streams, int stream, const char *bytes, size_t size)
{
    int destination = streams->searched[stream].destination;
    figure_finder_feed(&streams->finder, stream, bytes, size);
    if (streams->output && destination == streams->messages_fd)
        job_output_add(streams->output, bytes, size);
    else if (!file_write_unless_interrupted(destination, bytes, size) && errno != EINTR &&
             destination == STDOUT_FILENO)
        streams->output_errno = errno;
}

/* One read only, so that a job that floods cannot hold up the samples. */
static ssize_t read_pipe(JobStreams *streams, int which)
{
    if (which == STREAM_OUTPUT)
        return job_output_read(streams->output, streams->fds[which].fd);
    char bytes[READ_BYTES];
    ssize_t size = read(streams->fds[which].fd, bytes, sizeof bytes);
    if (size > 0 && which == STREAM_PROGRESS)
        progress_lines_add(&streams->progress, bytes, (size_t)size);
    else if (size > 0)
        search_and_pass_on(streams, which - STREAM_SEARCHED, bytes, (size_t)size);
    return size;
}

bool job_streams_input(JobStreams *streams, Error *error)
{
    for (int which = 0; which <= STREAM_PROGRESS; which++)
        if (streams->fds[which].revents)
            read_pipe(streams, which);
    return !streams->fds[STREAM_INPUT].revents || job_input_feed(&streams->input, error);
}

bool job_streams_check_output(const JobStreams *streams, Error *error)
{
    errno = streams->output_errno;
    return !errno || error_errno(error, "cannot pass on the job's output");
}

void job_streams_tick(JobStreams *streams)
{
    if (streams->output)
        job_output_update(streams->output);
}

/* Reads at most what a pipe holds, since another process may go on writing for ever. */
void job_streams_drain(JobStreams *streams)
{
    for (int which = 0; which <= STREAM_PROGRESS; which++) {
        int fd = streams->fds[which].fd;
        ssize_t left = fd < 0 ? 0 : fcntl(fd, F_GETPIPE_SZ), size;
        while (left > 0 && (size = read_pipe(streams, which)) > 0)
            left -= size;
    }
    job_streams_tick(streams);
}

bool job_streams_take_figures(JobStreams *streams, double figures[JOB_METRICS_LIMIT], Error *error)
{
    for (int i = 0; i < JOB_METRICS_LIMIT; i++)
        figures[i] = NAN;
    return !searches_output(streams) || figure_finder_end(&streams->finder, figures, error);
}

static void read_matches(JobStreams *streams)
{
    Error error;
    if (!streams->dots)
        streams->dots = must_calloc(1, sizeof(DotGrid));
    streams->monitor->snapshot->dots =
        dot_grid_read(streams->dots, streams->matches_fd, &error) ? streams->dots : NULL;
}

void job_streams_end_job(JobStreams *streams, bool succeeded)
{
    if (succeeded && streams->matches_fd >= 0)
        read_matches(streams);
    job_input_end(&streams->input);
    file_close(&streams->matches_fd);
    file_close(&streams->progress_fd);
    file_close(&streams->fds[STREAM_PROGRESS].fd);
}

void job_streams_close(JobStreams *streams)
{
    if (!streams->monitor)
        return;
    job_streams_end_job(streams, false);
    job_input_close(&streams->input);
    file_close(&streams->null_fd);
    file_close(&streams->fds[STREAM_OUTPUT].fd);
    if (streams->output)
        file_close(&streams->messages_fd);
    for (int i = 0; i < FINDER_STREAMS && searches_output(streams); i++) {
        file_close(&streams->fds[STREAM_SEARCHED + i].fd);
        file_close(&streams->searched[i].write_fd);
    }
    figure_finder_free(&streams->finder);
    free(streams->output);
    free(streams->dots);
}
