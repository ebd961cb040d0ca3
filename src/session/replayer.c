#include "session/replayer.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "session/playback.h"

static const double frame_s = 0.02;

typedef struct {
    Driver driver;
    Playback playback;
    double due; /* when the next tick should be shown */
} Replayer;

static double tick_length(const Snapshot *snapshot)
{
    return snapshot->sample.interval_s / snapshot->replay.speed;
}

static void set_deadline(Replayer *replayer, double now)
{
    const Snapshot *snapshot = replayer->driver.snapshot;
    bool still = snapshot->replay.paused || snapshot->replay.ended;
    replayer->driver.deadline = still ? INFINITY : fmax(replayer->due, now + frame_s);
}

static void restart_clock(Replayer *replayer)
{
    double now = clock_seconds();
    replayer->due = now + tick_length(replayer->driver.snapshot);
    set_deadline(replayer, now);
}

/* Plays every tick that is due. Where reading cannot keep up, the replay runs late instead, so that
 * keys are still answered. */
static bool tick(Driver *driver, Error *error)
{
    Replayer *replayer = (Replayer *)driver;
    double start = clock_seconds();
    while (replayer->due <= start && !driver->snapshot->replay.ended) {
        if (!playback_step(&replayer->playback, error))
            return false;
        replayer->due += tick_length(driver->snapshot);
        if (clock_seconds() > start + frame_s) {
            replayer->due = fmax(replayer->due, start);
            break;
        }
    }
    set_deadline(replayer, start);
    return true;
}

static void resume(Driver *driver, bool suspended)
{
    if (!suspended)
        restart_clock((Replayer *)driver);
}

/* Going back by less than a tick would land where it stands. */
static bool seek(Playback *playback, double seconds, Error *error)
{
    const Sample *sample = &playback->snapshot->sample;
    if (seconds < 0)
        seconds = fmin(seconds, -1.001 * sample->interval_s);
    return playback_go_seconds(playback, sample->run, sample->time_s + seconds, error);
}

static bool obey(Driver *driver, Command command, Error *error)
{
    Replayer *replayer = (Replayer *)driver;
    Snapshot *snapshot = driver->snapshot;
    bool ok = true;
    snapshot->notice[0] = '\0';
    switch (command.kind) {
    case COMMAND_QUIT:
        driver->finished = true;
        break;
    case COMMAND_REPLAY_PAUSE:
        snapshot->replay.paused = !snapshot->replay.paused && !snapshot->replay.ended;
        if (snapshot->replay.ended)
            ok = playback_go(&replayer->playback, (TickKey){0}, error);
        break;
    case COMMAND_REPLAY_SEEK:
        ok = seek(&replayer->playback, command.value, error);
        break;
    case COMMAND_REPLAY_SEEK_RUN:
        ok = playback_skip_runs(&replayer->playback, command.value, error);
        break;
    case COMMAND_REPLAY_SPEED:
        snapshot->replay.speed =
            fmin(fmax(ldexp(snapshot->replay.speed, command.value), 1.0 / REPLAY_SLOWDOWN_MAX),
                 REPLAY_SPEED_MAX);
        break;
    default:
        snapshot_notify(snapshot, "This is a replay: nothing can be run or changed.");
        return true;
    }
    restart_clock(replayer);
    return ok;
}

static bool go_to_start(Playback *playback, const ReplayOptions *options, Error *error)
{
    const Sample *sample = &playback->snapshot->sample;
    if (options->run && !playback_go(playback, (TickKey){options->run, 0}, error))
        return false;
    if (options->run && sample->run != options->run)
        return error_set(error, "%s has no samples of run %d", playback->samples.in->path,
                         options->run);
    return !options->at_s || playback_go_seconds(playback, sample->run, options->at_s, error);
}

Driver *replayer_open(const char *path, const ReplayOptions *options, Error *error)
{
    Replayer *replayer = must_calloc(1, sizeof *replayer);
    Driver *driver = &replayer->driver;
    *driver = (Driver){.tick = tick, .command = obey, .suspend = resume};
    for (int i = 0; i < DRIVER_FDS; i++)
        driver->fds[i].fd = -1;
    if (!playback_open(&replayer->playback, path, error) ||
        !go_to_start(&replayer->playback, options, error)) {
        replayer_close(driver);
        return NULL;
    }
    driver->snapshot = replayer->playback.snapshot;
    driver->snapshot->replay.paused = options->paused;
    driver->snapshot->replay.speed = options->speed;
    restart_clock(replayer);
    return driver;
}

void replayer_close(Driver *driver)
{
    playback_close(&((Replayer *)driver)->playback);
    free(driver);
}
