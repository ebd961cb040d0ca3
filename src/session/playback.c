#include "session/playback.h"

#include <limits.h>
#include <stdlib.h>

#include "base/text.h"
#include "record/recordings.h"
#include "record/runs_reader.h"

/* The most that is read on opening or seeking, so that either takes a few hundredths of a second.
 */
enum { READ_BUDGET = 48 << 20 };

static TickKey run_start(int run)
{
    return (TickKey){run, 0};
}

static size_t runs_before(const Playback *playback, int run)
{
    size_t low = 0, high = playback->runs.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (playback->runs.items[middle].number < run)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const Run *recorded_run(const Playback *playback, int number)
{
    size_t index = runs_before(playback, number);
    const RunList *runs = &playback->runs;
    return index < runs->count && runs->items[index].number == number ? &runs->items[index] : NULL;
}

static bool enter_run(Playback *playback, Error *error)
{
    Snapshot *snapshot = playback->snapshot;
    const Sample *sample = &snapshot->sample;
    const Run *recorded = recorded_run(playback, sample->run);
    RunRow *run = &snapshot->run;
    if (recorded)
        *run = run_row(recorded);
    else
        run_clear(run);
    run->number = sample->run;
    run->context.setting.smt = sample->smt;
    run->context.setting.threads = sample->threads;
    run->exit_status = UNKNOWN;
    run->figures.user_s = run->figures.sys_s = run->figures.monitor_cpu_s = NAN;
    run->flags &= FLAG_WARMUP | FLAG_SYNTHETIC;
    snapshot->runs =
        (RunList){.items = playback->runs.items, .count = runs_before(playback, run->number)};
    snapshot->missing = run->context.missing;
    snapshot->next = run->context.setting;
    snapshot->next_job = run->context.command;
    text_format(playback->topology.model, sizeof playback->topology.model, "%s",
                run->context.cpu_model);
    if (!*run->context.cpus || !cpuset_parse(&snapshot->job_cpus, run->context.cpus))
        topology_online_set(&playback->topology, &snapshot->job_cpus);
    return !playback->parts.of[PART_REGIONS] ||
           regions_find(&playback->regions, run->number, &snapshot->regions, error);
}

static bool show_tick(Playback *playback, Error *error)
{
    Snapshot *snapshot = playback->snapshot;
    const Sample *sample = &snapshot->sample;
    const CsvIn *in = playback->samples.in;
    if ((snapshot->phase != PHASE_RUNNING || snapshot->run.number != sample->run) &&
        !enter_run(playback, error))
        return false;
    snapshot->phase = PHASE_RUNNING;
    snapshot->run.elapsed_s = sample->time_s;
    snapshot->run.context.residency = sample->residency;
    tick_sum_totals(playback->sum_whole ? &playback->sum : &(TickSum){0},
                    &snapshot->run.figures.total);
    const Run *recorded = recorded_run(playback, sample->run);
    snapshot->seconds_left =
        recorded && recorded->elapsed_s > 0 ? fmax(recorded->elapsed_s - sample->time_s, 0) : NAN;
    snapshot->synthetic |= playback->samples.synthetic || snapshot->run.flags & FLAG_SYNTHETIC;
    snapshot->replay.ended = false;
    snapshot->replay.position = fmin((double)in->offset / (double)in->status.st_size, 1);
    return true;
}

static void show_end(Playback *playback)
{
    Snapshot *snapshot = playback->snapshot;
    const Run *recorded = recorded_run(playback, snapshot->run.number);
    if (recorded)
        snapshot->run = run_row(recorded);
    else if (playback->parts.of[PART_RUNS])
        snapshot->run.flags |= FLAG_STOPPED;
    snapshot->runs.count = playback->runs.count;
    snapshot->phase = PHASE_IDLE;
    snapshot->seconds_left = NAN;
    snapshot->replay.ended = true;
    snapshot->replay.position = 1;
}

/* Reads a tick into the sample, the history and the run's totals. */
static ReadResult take_tick(Playback *playback, Topology *topology, Error *error)
{
    Sample *sample = &playback->snapshot->sample;
    int previous_run = playback->samples.last.run;
    ReadResult result = samples_next(&playback->samples, sample, topology, error);
    if (result != READ_OK)
        return result;
    if (previous_run != UNKNOWN && previous_run != sample->run) {
        playback->sum = (TickSum){0};
        playback->sum_whole = true;
    }
    tick_sum_add(&playback->sum, sample);
    history_add(&playback->snapshot->history, sample);
    return READ_OK;
}

bool playback_step(Playback *playback, Error *error)
{
    ReadResult result = take_tick(playback, &playback->topology, error);
    if (result == READ_END)
        show_end(playback);
    return result == READ_OK ? show_tick(playback, error) : result == READ_END;
}

/* Rebuilds the history and the run's totals from the ticks before `offset`, and stops there. */
static bool catch_up(Playback *playback, int64_t run_offset, int64_t offset, Error *error)
{
    SamplesReader *samples = &playback->samples;
    int64_t history_bytes = 2 * playback->tick_bytes * HISTORY_LENGTH;
    int64_t start = offset - (history_bytes < READ_BUDGET ? history_bytes : READ_BUDGET);
    if (run_offset < start && offset - run_offset <= READ_BUDGET)
        start = run_offset;
    playback->snapshot->history.added = 0;
    playback->sum = (TickSum){0};
    playback->sum_whole = start <= run_offset;
    samples->last.run = UNKNOWN;
    if (!csv_in_seek(samples->in, start, error))
        return false;
    samples->in->limit = offset;
    ReadResult result;
    while ((result = take_tick(playback, NULL, error)) == READ_OK)
        continue;
    samples->in->limit = 0;
    return result == READ_END;
}

/* Moves `key` to the tick that playback_go shows, and says whether that is the end. */
static bool find_shown_tick(Playback *playback, TickKey *key, bool *at_end, Error *error)
{
    SamplesReader *samples = &playback->samples;
    Sample sample = {0};
    /* A key beyond the end finds no tick. The second turn then tries the last tick, and the third
     * the one before it, in case the last was cut off. */
    for (int turn = 1;; turn++) {
        *at_end = turn > 1;
        if (!samples_seek(samples, *key, error))
            return false;
        ReadResult result = samples_next(samples, &sample, NULL, error);
        if (result == READ_END && (samples->last.run == UNKNOWN || turn == 3))
            return error_set(error, "%s holds no complete tick, which ends with a row of scope all",
                             samples->in->path);
        *key = samples->last;
        if (result != READ_END)
            return result == READ_OK;
    }
}

bool playback_go(Playback *playback, TickKey key, Error *error)
{
    SamplesReader *samples = &playback->samples;
    bool at_end;
    if (!find_shown_tick(playback, &key, &at_end, error) ||
        !samples_seek(samples, run_start(key.run), error))
        return false;
    int64_t run_offset = samples->in->offset;
    if (!samples_seek(samples, key, error) ||
        !catch_up(playback, run_offset, samples->in->offset, error))
        return false;
    playback->snapshot->phase = PHASE_PREPARING;
    if (!playback_step(playback, error))
        return false;
    if (at_end)
        show_end(playback);
    return true;
}

bool playback_go_seconds(Playback *playback, int run, double seconds, Error *error)
{
    SamplesReader *samples = &playback->samples;
    while (seconds <= 0) {
        if (!samples_seek(samples, run_start(run), error))
            return false;
        if (samples->last.run == UNKNOWN || samples->last.run >= run)
            break;
        run = samples->last.run;
        seconds += samples->last.time_s;
    }
    while (seconds > 0) {
        /* The runs file gives a run's length, which saves searching the samples for it. */
        const Run *recorded = recorded_run(playback, run);
        if (recorded && seconds > recorded->elapsed_s && run < INT_MAX - 1 &&
            recorded_run(playback, run + 1)) {
            seconds -= recorded->elapsed_s;
            run++;
            continue;
        }
        if (!samples_seek(samples, run_start(run + 1), error))
            return false;
        if (seconds <= samples->last.time_s)
            break;
        seconds -= samples->last.time_s;
        ReadResult result = samples_next(samples, &(Sample){0}, NULL, error);
        if (result != READ_OK || samples->last.run <= run)
            return result != READ_FAILED && playback_go(playback, run_start(INT_MAX), error);
        run = samples->last.run;
    }
    return playback_go(playback, (TickKey){run, seconds}, error);
}

bool playback_skip_runs(Playback *playback, int count, Error *error)
{
    int run = playback->snapshot->sample.run;
    for (; count < 0; count++) {
        if (!samples_seek(&playback->samples, run_start(run), error))
            return false;
        if (playback->samples.last.run != UNKNOWN)
            run = playback->samples.last.run;
    }
    return playback_go(playback, run_start(run > INT_MAX - count ? INT_MAX : run + count), error);
}

static int by_number(const void *left, const void *right)
{
    return ((const Run *)left)->number - ((const Run *)right)->number;
}

static bool read_runs(Playback *playback, Error *error)
{
    CsvIn *runs = playback->parts.of[PART_RUNS], *samples = playback->parts.of[PART_SAMPLES];
    bool ok = true;
    if (runs)
        ok = runs_read_rows(runs, 0, &playback->runs, &playback->metrics, error);
    else if (samples->status.st_size <= READ_BUDGET)
        ok = runs_from_samples(samples, 0, &playback->runs, &playback->metrics, error);
    else
        snapshot_notify(playback->snapshot, "Without the runs file, finished runs are not listed.");
    if (playback->runs.count)
        qsort(playback->runs.items, playback->runs.count, sizeof(Run), by_number);
    return ok;
}

/* The run with the highest SMT level shows the CPUs that are offline in the others. */
static bool learn_cpus(Playback *playback, Error *error)
{
    SamplesReader *samples = &playback->samples;
    int run = 0, smt = 0;
    for (size_t i = 0; i < playback->runs.count; i++) {
        if (playback->runs.items[i].context->setting.smt > smt) {
            smt = playback->runs.items[i].context->setting.smt;
            run = playback->runs.items[i].number;
        }
    }
    if (!samples_seek(samples, run_start(run), error))
        return false;
    int64_t start = samples->in->offset;
    ReadResult result =
        samples_next(samples, &playback->snapshot->sample, &playback->topology, error);
    playback->tick_bytes = samples->in->offset - start;
    if (result == READ_OK && !playback->topology.present_count)
        snapshot_notify(playback->snapshot, "The file holds totals only, and nothing of the CPUs.");
    return result != READ_FAILED;
}

bool playback_open(Playback *playback, const char *path, Error *error)
{
    *playback = (Playback){0};
    topology_init(&playback->topology, CPU_LIMIT);
    topology_index(&playback->topology);
    playback->snapshot = snapshot_create(MODE_REPLAY, &playback->topology, &playback->metrics);
    if (!parts_open(&playback->parts, path, error))
        return false;
    CsvIn *samples = playback->parts.of[PART_SAMPLES], *regions = playback->parts.of[PART_REGIONS];
    if (!samples)
        return error_set(error, "%s has no samples to replay; smtmon report reads runs alone",
                         path);
    if (!S_ISREG(samples->status.st_mode))
        return error_set(error, "%s is not a file, and a replay must seek", samples->path);
    if (!read_runs(playback, error) ||
        !samples_open(&playback->samples, samples, &playback->metrics, error) ||
        (regions && !regions_open(&playback->regions, regions, error)))
        return false;
    if (playback->runs.count)
        playback->samples.missing = playback->runs.items->context->missing;
    for (int metric = 0; metric < playback->metrics.count; metric++)
        if (!metric_present(&playback->metrics, metric))
            metric_set_source(&playback->metrics, metric, ORIGIN_MISSING, "not in the recording");
    return learn_cpus(playback, error) && playback_go(playback, run_start(0), error);
}

void playback_close(Playback *playback)
{
    playback->snapshot->runs = (RunList){0};
    snapshot_free(playback->snapshot);
    regions_close(&playback->regions);
    samples_close(&playback->samples);
    parts_close(&playback->parts);
    run_list_free(&playback->runs);
    topology_free(&playback->topology);
}
