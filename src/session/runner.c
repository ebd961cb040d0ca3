#include "session/runner.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"

enum { FD_KEEPER, FD_OUTPUT, FD_PROGRESS, FD_SWITCHES };
enum { READ_BYTES = 1 << 16 };

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

/* Returns the end that the job writes to. Only its owner can open it again, as /dev/stdout. */
static int open_pipe(struct pollfd *polled, const Invoker *user)
{
    int ends[2] = {-1, -1};
    if (pipe2(ends, O_CLOEXEC) == 0)
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *polled = (struct pollfd){ends[0], POLLIN, 0};
    if (user->known && fchown(ends[1], user->uid, user->gid) != 0)
        close_fd(&ends[1]);
    return ends[1];
}

static void end_job(Runner *runner)
{
    if (runner->job.keeper)
        job_close(&runner->job);
    close_fd(&runner->fds[FD_OUTPUT].fd);
    close_fd(&runner->fds[FD_PROGRESS].fd);
    close_fd(&runner->matches_fd);
    runner->fds[FD_KEEPER].fd = runner->fds[FD_SWITCHES].fd = -1;
    runner->active = false;
}

/* A job can run without: a low "ulimit -f" forbids the shared memory, for one. */
static void open_regions(Runner *runner)
{
    Error error;
    struct perf_event_attr events[REGION_COUNTERS_MAX];
    Metric metrics[REGION_COUNTERS_MAX];
    int count = event_plan_for_regions(sampler_plan(runner->monitor->sampler), events, metrics);
    runner->monitor->snapshot->regions = (RegionTable){0};
    region_probe_close(runner->regions);
    runner->regions = region_probe_open(events, metrics, count, &error);
    if (!runner->regions)
        snapshot_notify(runner->monitor->snapshot, "No regions: %s", error.message);
}

/* On the screen, the job's output is kept from the terminal. Headless, it goes where ours would. */
static bool prepare_job(Runner *runner, const Workload *workload, const Setting *setting,
                        Error *error)
{
    const Monitor *monitor = runner->monitor;
    const char *record_path = monitor->options->record_path;
    const Invoker *user = &monitor->options->user;
    int null_fd = open("/dev/null", O_RDWR | O_CLOEXEC);
    int output_fd = record_path ? STDERR_FILENO : open_pipe(&runner->fds[FD_OUTPUT], user);
    char **argv = workload_argv(workload, setting);
    JobRequest request = {
        .argv = argv,
        .threads = setting->threads,
        .cpus = &monitor->snapshot->job_cpus,
        .stdio = {record_path ? STDIN_FILENO : null_fd, output_fd, output_fd},
        .progress_fd = open_pipe(&runner->fds[FD_PROGRESS], user),
        .marker_fd = runner->regions ? region_probe_fd(runner->regions) : -1,
        .user = *user,
        .open_files = monitor->open_files,
        .want_cgroup = monitor->facts->can_count_cgroups,
    };
    if (record_path && runner->input_start >= 0) /* or only the first run would have work to do */
        lseek(STDIN_FILENO, runner->input_start, SEEK_SET);
    if (record_path && workload->bundled)
        request.stdio[1] = null_fd;
    else if (record_path && strcmp(record_path, "-") != 0)
        request.stdio[1] = STDOUT_FILENO;
    else if (workload->bundled && workload->bundled->writes_matches)
        request.stdio[1] = runner->matches_fd = memfd_create("matches", MFD_CLOEXEC);
    bool ok = null_fd >= 0 && request.stdio[1] >= 0 && request.progress_fd >= 0
                  ? job_prepare(&runner->job, &request, error)
                  : error_errno(error, "cannot start the job");
    close_fd(&null_fd);
    close_fd(&request.progress_fd);
    if (!record_path)
        close_fd(&output_fd);
    words_free(argv);
    return ok;
}

bool runner_start(Runner *runner, const Workload *workload, const Setting *setting, unsigned flags,
                  Error *error)
{
    Monitor *monitor = runner->monitor;
    Job *job = &runner->job;
    runner->matches_fd = -1;
    runner->progress = (ProgressLines){.pct = NAN};
    if (!monitor->options->record_path && !runner->output)
        monitor->snapshot->output = runner->output = must_calloc(1, sizeof(JobOutput));
    open_regions(runner);
    bool ok = prepare_job(runner, workload, setting, error);
    Subject subject = {SUBJECT_JOB, job->pid, job->keeper, job->cgroup.fd,
                       &monitor->snapshot->job_cpus};
    ok = ok && monitor_begin(monitor, &subject, setting, workload->text, error) &&
         job_release(job, error);
    if (!ok) {
        end_job(runner);
        return false;
    }
    monitor->snapshot->run.flags = flags;
    runner->fds[FD_KEEPER] = (struct pollfd){job->keeper_fd, POLLIN, 0};
    runner->fds[FD_SWITCHES] = (struct pollfd){sampler_fd(monitor->sampler), POLLIN, 0};
    return runner->active = true;
}

static bool take_sample(Runner *runner, bool job_ended, double job_cpu_s, Error *error)
{
    double progress_pct = runner->progress.pct;
    if (runner->regions && isnan(progress_pct))
        progress_pct = region_probe_progress_pct(runner->regions);
    if (runner->regions && (job_ended || !runner->monitor->options->record_path))
        region_probe_read(runner->regions, job_ended, &runner->monitor->snapshot->regions);
    bool ok = monitor_tick(runner->monitor, progress_pct, job_cpu_s, error);
    runner->fds[FD_SWITCHES].fd = sampler_fd(runner->monitor->sampler);
    return ok;
}

bool runner_tick(Runner *runner, Error *error)
{
    return take_sample(runner, false, NAN, error);
}

/* One read only, so that a job that floods cannot hold up the samples. False if it gave nothing. */
static bool read_pipe(Runner *runner, int which)
{
    char bytes[READ_BYTES];
    ssize_t size =
        runner->fds[which].fd < 0 ? -1 : read(runner->fds[which].fd, bytes, sizeof bytes);
    if (size == 0)
        close_fd(&runner->fds[which].fd);
    else if (size > 0 && which == FD_OUTPUT)
        job_output_add(runner->output, bytes, (size_t)size);
    else if (size > 0)
        progress_lines_add(&runner->progress, bytes, (size_t)size);
    return size > 0;
}

/* With POWER's 64 KiB pages, a pipe holds 1 MiB. What the job left running may write for ever. */
static void drain_pipe(Runner *runner, int which)
{
    int left = fcntl(runner->fds[which].fd, F_GETPIPE_SZ);
    while (left > 0 && read_pipe(runner, which))
        left -= READ_BYTES;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec * 1e-6;
}

static void read_matches(Runner *runner)
{
    Error error;
    Snapshot *snapshot = runner->monitor->snapshot;
    if (!runner->dots)
        runner->dots = must_calloc(1, sizeof(DotGrid));
    snapshot->dots = dot_grid_read(runner->dots, runner->matches_fd, &error) ? runner->dots : NULL;
}

static bool finish(Runner *runner, Error *error)
{
    Monitor *monitor = runner->monitor;
    Run *run = &monitor->snapshot->run;
    JobResult result = job_result(&runner->job);
    drain_pipe(runner, FD_OUTPUT);
    drain_pipe(runner, FD_PROGRESS);
    if (!result.lost) {
        run->user_s = seconds_of(result.usage.ru_utime);
        run->sys_s = seconds_of(result.usage.ru_stime);
    }
    bool ok = take_sample(runner, true, run->user_s + run->sys_s, error);
    run->elapsed_s = result.ended - monitor->facts->began;
    run->exit_status = result.exit_status;
    if (result.exit_status && !(run->flags & FLAG_STOPPED))
        run->flags |= FLAG_FAILED;
    if (result.suspended)
        run->flags |= FLAG_SUSPENDED;
    /* Without perf events, these are known for the whole run at least. */
    double *total = run->total.of;
    if (!result.lost && isnan(total[METRIC_SWITCHES]))
        total[METRIC_SWITCHES] = (double)(result.usage.ru_nvcsw + result.usage.ru_nivcsw);
    if (!result.lost && isnan(total[METRIC_FAULTS]))
        total[METRIC_FAULTS] = (double)(result.usage.ru_minflt + result.usage.ru_majflt);
    ok = ok && monitor_finish(monitor, error);
    if (runner->matches_fd >= 0 && !result.exit_status)
        read_matches(runner);
    end_job(runner);
    return ok;
}

bool runner_input(Runner *runner, Error *error)
{
    if (runner->fds[FD_KEEPER].revents)
        return finish(runner, error);
    if (runner->fds[FD_SWITCHES].revents)
        sampler_drain(runner->monitor->sampler);
    for (int which = FD_OUTPUT; which <= FD_PROGRESS; which++)
        if (runner->fds[which].revents)
            read_pipe(runner, which);
    return true;
}

void runner_stop(Runner *runner)
{
    runner->monitor->snapshot->run.flags |= FLAG_STOPPED;
    job_stop(&runner->job);
}

void runner_suspend(Runner *runner, bool suspended)
{
    runner->monitor->snapshot->run.flags |= FLAG_SUSPENDED;
    job_suspend(&runner->job, suspended);
}

void runner_close(Runner *runner)
{
    if (runner->active)
        end_job(runner);
    region_probe_close(runner->regions);
    free(runner->output);
    free(runner->dots);
}
