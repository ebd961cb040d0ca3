#include "session/live_recording.h"

#include <time.h>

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
