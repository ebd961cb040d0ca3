#include "session/live_recording.h"

#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

bool live_recording_start(LiveRecording *recording, const char *path, Error *error)
{
    const Invoker *user = &recording->options->user;
    RecorderOptions options = {path, recording->options->existing,
                               user->known ? user->uid : (uid_t)-1,
                               user->known ? user->gid : (gid_t)-1};
    recording->recorder = recorder_open(&options, recording->metrics, error);
    recording->snapshot->recording = recording->recorder ? path : NULL;
    return recording->recorder;
}

static bool stop(LiveRecording *recording, Error *error)
{
    Recorder *recorder = recording->recorder;
    recording->recorder = NULL;
    recording->snapshot->recording = NULL;
    return recorder_close(recorder, error);
}

/* The name holds the time. It moves on a second if the last recording began in this one. */
static bool start_with_new_name(LiveRecording *recording, Error *error)
{
    struct tm fields;
    time_t now = time(NULL);
    recording->name_second = now > recording->name_second ? now : recording->name_second + 1;
    strftime(recording->name, sizeof recording->name, "smtmon-%Y%m%d-%H%M%S.csv",
             localtime_r(&recording->name_second, &fields));
    return live_recording_start(recording, recording->name, error);
}

void live_recording_toggle(LiveRecording *recording, const RunList *earlier)
{
    Error error;
    bool starting = !recording->recorder;
    if (starting ? start_with_new_name(recording, &error) : stop(recording, &error))
        snapshot_notify(recording->snapshot, "%s %s",
                        starting ? "Recording runs to" : "Stopped recording to", recording->name);
    else
        snapshot_notify(recording->snapshot, "%s", error.message);
    for (size_t i = 0; i < earlier->count; i++) {
        RunRow row = run_row(&earlier->items[i]);
        live_recording_add_run(recording, &row, &(RegionTable){0}, &error);
    }
}

/* By smtmon report, which draws the charts without bringing cairo into this process. */
static bool write_page(const LiveRecording *recording, const char *page)
{
    int status = 1;
    pid_t child = fork();
    if (child == 0) {
        if (invoker_become(&recording->options->user) &&
            dup2(open(page, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0666), STDOUT_FILENO) >= 0 &&
            dup2(open("/dev/null", O_WRONLY), STDERR_FILENO) >= 0)
            execl("/proc/self/exe", "smtmon", "report", "--format=html", recording->name, NULL);
        _exit(1);
    }
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

void live_recording_save_report(LiveRecording *recording, const RunList *runs)
{
    if (!runs->count) {
        snapshot_notify(recording->snapshot, "There is nothing to export until a run has finished");
        return;
    }
    if (!recording->recorder) {
        live_recording_toggle(recording, runs);
        if (!recording->recorder) /* the notice says why */
            return;
        live_recording_toggle(recording, &(RunList){0});
    }
    char page[sizeof recording->name + 1];
    text_format(page, sizeof page, "%.*s.html", (int)strcspn(recording->name, "."),
                recording->name);
    if (write_page(recording, page))
        snapshot_notify(recording->snapshot, "Saved %s, and its runs as %s", page, recording->name);
    else
        snapshot_notify(recording->snapshot, "Cannot write %s; try smtmon report %s", page,
                        recording->name);
}

/* Returns whether the session can go on. */
static bool stop_after_failed_write(LiveRecording *recording, const Error *error)
{
    Error ignored;
    stop(recording, &ignored);
    if (recording->essential)
        return false;
    snapshot_notify(recording->snapshot, "Recording stopped: %s", error->message);
    recording->incomplete = true;
    return true;
}

bool live_recording_add_sample(LiveRecording *recording, const Sample *sample, Error *error)
{
    return !recording->recorder ||
           recorder_add_sample(recording->recorder, sample, recording->topology, error) ||
           stop_after_failed_write(recording, error);
}

bool live_recording_add_run(LiveRecording *recording, const RunRow *run, const RegionTable *regions,
                            Error *error)
{
    return !recording->recorder || recorder_add_run(recording->recorder, run, regions, error) ||
           stop_after_failed_write(recording, error);
}

bool live_recording_close(LiveRecording *recording, Error *error)
{
    bool ok = recorder_close(recording->recorder, error);
    return recording->incomplete
               ? error_set(error, "%s is incomplete: a write to it failed", recording->name)
               : ok;
}
