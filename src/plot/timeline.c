#include "plot/timeline.h"

#include <stdlib.h>

#include "base/memory.h"
#include "record/samples_reader.h"

static int by_time(const void *a, const void *b)
{
    double first = (*(const Run *const *)a)->elapsed_s,
           second = (*(const Run *const *)b)->elapsed_s;
    return (first > second) - (first < second);
}

/* Where no run counts, as after a crash, the first is still worth a look. */
static const Run *choose_run(const Study *study)
{
    const Group *best = study->verdicts[study->aim.goal].choice;
    if (!best)
        return study->first;
    const Run **runs = must_calloc(best->run_count, sizeof(Run *));
    for (size_t i = 0; i < best->run_count; i++)
        runs[i] = best->runs[i];
    qsort(runs, best->run_count, sizeof(Run *), by_time);
    const Run *median = runs[(best->run_count - 1) / 2];
    free(runs);
    return median;
}

static bool read_ticks(RunTimeline *timeline, CsvIn *in, const Run *run, Error *error)
{
    SamplesReader reader;
    MetricSet metrics = {0};
    if (!samples_open(&reader, in, &metrics, error))
        return false;
    Sample sample = {0};
    ReadResult result =
        samples_seek(&reader, (TickKey){run->number, 0}, error) ? READ_OK : READ_FAILED;
    while (result == READ_OK && (result = samples_next(&reader, &sample, NULL, error)) == READ_OK &&
           sample.run == run->number) {
        int bin = (int)fmin(TIMELINE_BINS * sample.time_s / run->elapsed_s, TIMELINE_BINS - 1);
        if (timeline->bins[bin].measured_s == 0)
            timeline->bins[bin].from_s = sample.time_s - sample.interval_s;
        timeline->bins[bin].to_s = sample.time_s;
        timeline->bins[bin].measured_s += sample.interval_s;
        tick_sum_add(&timeline->bins[bin].sum, &sample);
        timeline->ticks++;
    }
    samples_close(&reader);
    return result != READ_FAILED;
}

bool timeline_read(RunTimeline *timeline, const StudyList *studies, const Recordings *recordings,
                   Error *error)
{
    bool done = true;
    for (size_t i = 0; done && !timeline->ticks && i < studies->count; i++) {
        const Run *run = timeline->run = choose_run(&studies->items[i]);
        const char *path = recordings->items[run->context->recording].path;
        struct stat status; /* a pipe cannot be read a second time */
        if (!(run->elapsed_s > 0) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        Parts parts;
        done =
            parts_open(&parts, path, error) &&
            (!parts.of[PART_SAMPLES] || read_ticks(timeline, parts.of[PART_SAMPLES], run, error));
        parts_close(&parts);
    }
    return done;
}
