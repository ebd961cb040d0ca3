#include "record/recordings.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/tick_sum.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/goal.h"
#include "record/copies.h"
#include "record/regions_reader.h"
#include "record/runs_reader.h"
#include "record/samples_reader.h"

bool runs_from_samples(CsvIn *in, int recording, RunList *runs, MetricSet *metrics, Error *error)
{
    SamplesReader reader;
    if (!samples_open(&reader, in, metrics, error))
        return false;
    Sample sample = {0};
    TickSum sum = {0};
    RunRow run;
    run_clear(&run);
    run.context.recording = recording;
    const double *progress_pct = &run.figures.total.of[METRIC_PROGRESS_PCT];
    bool has_run = false, progress_ends_full = false;
    ReadResult result;
    while ((result = samples_next(&reader, &sample, NULL, error)) == READ_OK) {
        if (has_run && run.number != sample.run) {
            progress_ends_full = *progress_pct >= 100;
            run_list_append(runs, &run);
            sum = (TickSum){0};
        }
        if (runs->count == RUNS_LIMIT)
            return csv_in_error(in, error, "there are more than %d runs", RUNS_LIMIT);
        has_run = true;
        tick_sum_add(&sum, &sample);
        tick_sum_totals(&sum, &run.figures.total);
        run.number = sample.run;
        run.context.setting.smt = sample.smt;
        run.context.setting.threads = sample.threads;
        run.elapsed_s = sample.time_s;
        run.context.residency = sample.residency;
        run.context.origins = reader.origins;
        run.flags = reader.synthetic ? FLAG_SYNTHETIC : 0;
    }
    samples_close(&reader);
    if (in->cut_off || (progress_ends_full && *progress_pct < 100))
        run.flags |= FLAG_STOPPED;
    if (has_run)
        run_list_append(runs, &run);
    return result == READ_END;
}

static bool read_regions(Recordings *recordings, CsvIn *in, int index, Error *error)
{
    RegionsReader reader;
    if (!regions_open(&reader, in, error))
        return false;
    ReadResult result;
    while ((result = regions_next(&reader, error)) == READ_OK)
        region_totals_add(&recordings->regions, index, reader.run, &reader.table);
    regions_close(&reader);
    return result == READ_END;
}

static bool is_known(const Recordings *recordings, const CsvIn *in)
{
    for (int i = 0; i < recordings->count; i++)
        if (recordings->items[i].device == in->status.st_dev &&
            recordings->items[i].inode == in->status.st_ino)
            return true;
    return false;
}

/* The report does not need the samples, so it does not mind if they cannot be read. */
static int last_sampled_run(CsvIn *samples)
{
    SamplesReader reader;
    Error ignored;
    bool ok = samples && samples_open(&reader, samples, &(MetricSet){0}, &ignored) &&
              samples_seek(&reader, (TickKey){.run = INT_MAX}, &ignored);
    return ok ? reader.last.run : UNKNOWN;
}

static void note_ending(struct Recording *recording, const Parts *parts, const CsvIn *in,
                        const Run *last)
{
    int sampled = recording->samples_only ? UNKNOWN : last_sampled_run(parts->of[PART_SAMPLES]);
    if (in->cut_off)
        text_format(recording->note, sizeof recording->note,
                    "is cut off in line %lld of its %s, which is left out", in->row_line,
                    recording->samples_only ? "samples" : "runs");
    else if (sampled > last->number)
        text_format(recording->note, sizeof recording->note,
                    "has samples of run %d, which has not finished and is left out", sampled);
    else if (!last->context->format_version)
        recording->unended_line = in->unended_line;
}

static bool read_parts(Recordings *recordings, const Parts *parts, const char *path, Error *error)
{
    bool samples_only = !parts->of[PART_RUNS];
    CsvIn *in = parts->of[samples_only ? PART_SAMPLES : PART_RUNS];
    if (!in)
        return error_set(error, "%s holds only regions, and has no runs file beside it", path);
    if (is_known(recordings, in))
        return true;
    int index = recordings->count++;
    struct Recording *recording = &recordings->items[index];
    *recording =
        (struct Recording){must_strdup(strcmp(path, "-") == 0 ? in->path : path), in->status.st_dev,
                           in->status.st_ino, .samples_only = samples_only};
    size_t before = recordings->runs.count;
    if (!(samples_only ? runs_from_samples : runs_read_rows)(in, index, &recordings->runs,
                                                             &recordings->metrics, error))
        return false;
    if (recordings->runs.count == before)
        return error_set(error, "%s holds no finished run", in->path);
    note_ending(recording, parts, in, &recordings->runs.items[recordings->runs.count - 1]);
    return !parts->of[PART_REGIONS] ||
           read_regions(recordings, parts->of[PART_REGIONS], index, error);
}

static void drop_copies(Recordings *recordings)
{
    size_t *dropped = must_calloc((size_t)recordings->count, sizeof *dropped);
    copies_drop(&recordings->runs, dropped);
    for (int i = 0; i < recordings->count; i++)
        recordings->items[i].copies = dropped[i];
    free(dropped);
}

bool recordings_read(Recordings *recordings, char *const *paths, int count, Error *error)
{
    recordings->items = must_calloc((size_t)count, sizeof *recordings->items);
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        Parts parts;
        ok = parts_open(&parts, paths[i], error) && read_parts(recordings, &parts, paths[i], error);
        parts_close(&parts);
    }
    drop_copies(recordings);
    region_totals_finish(&recordings->regions);
    return ok;
}

bool recordings_set_aim(Recordings *recordings, const char *goal, const char *require, Error *error)
{
    RunList *runs = &recordings->runs;
    const RunContext *checked = NULL;
    for (Run *run = runs->items; run < runs->items + runs->count; run++) {
        if (goal || require) {
            RunContext aimed = *run->context;
            aimed.goal = goal ? goal : aimed.goal;
            aimed.require = require ? require : aimed.require;
            run->context = run_list_share(runs, &aimed);
        }
        if (checked && checked->goal == run->context->goal &&
            checked->require == run->context->require)
            continue;
        Aim aim;
        if (!aim_parse(&aim, run->context->goal, run->context->require, error))
            return false;
        checked = run->context;
    }
    return true;
}

void recordings_free(Recordings *recordings)
{
    for (int i = 0; i < recordings->count; i++)
        free(recordings->items[i].path);
    free(recordings->items);
    run_list_free(&recordings->runs);
    region_totals_free(&recordings->regions);
    *recordings = (Recordings){0};
}
