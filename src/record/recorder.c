#include "record/recorder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "record/append_file.h"
#include "record/migrate.h"
#include "record/rows.h"

struct Recorder {
    RecorderOptions options;
    const MetricSet *metrics;
    AppendFile files[RECORDING_PARTS];
    CsvOut rows;
    int last_run;
    bool has_rows;
    bool started; /* an old recording is replaced only when there is something new to write */
};

static bool flush(Recorder *recorder, RecordingPart part, Error *error)
{
    size_t size = recorder->rows.size;
    recorder->rows.size = 0;
    return append_file_add(&recorder->files[part], recorder->rows.bytes, size, error);
}

static bool open_part(Recorder *recorder, RecordingPart part, Error *error)
{
    AppendFile *file = &recorder->files[part];
    const RecorderOptions *options = &recorder->options;
    if (!append_file_open(file, error))
        return false;
    /* Some file systems have no owners. */
    if (file->created && fchown(file->fd, options->owner, options->group) != 0 && errno != EPERM)
        return error_errno(error, "cannot give %s to user %d", file->path, options->owner);
    return true;
}

static bool start_part(Recorder *recorder, RecordingPart part, Error *error)
{
    AppendFile *file = &recorder->files[part];
    CsvOut *rows = &recorder->rows;
    rows->size = 0;
    rows_header(rows, part, recorder->metrics);
    /* The last run's number is read from the samples. They also have a run that never finished, and
     * no text with a line break, so their last line is a whole row. */
    int *last_run = part == PART_SAMPLES ? &recorder->last_run : &(int){0};
    bool ok = recorder->options.existing == EXISTING_RESUME
                  ? append_file_resume(file, rows->bytes, rows->size, last_run, error)
                  : append_file_empty(file, error);
    if (ok && !file->size)
        return flush(recorder, part, error);
    rows->size = 0;
    return ok;
}

/* Another smtmon may be writing to an old file, so this comes after they have been locked.
 * Migration puts a new file in place of the old one, so each is opened again. */
static bool migrate_part(Recorder *recorder, RecordingPart part, Error *error)
{
    AppendFile *file = &recorder->files[part];
    if (recorder->options.existing != EXISTING_RESUME || !file->size)
        return true;
    recorder->rows.size = 0;
    rows_header(&recorder->rows, part, recorder->metrics);
    return migrate_file(file->path, recorder->rows.bytes, recorder->rows.size, error) &&
           append_file_close(file, error) && open_part(recorder, part, error);
}

static bool start_parts(Recorder *recorder, Error *error)
{
    recorder->started = true;
    for (int part = 0; part < RECORDING_PARTS; part++)
        if (recorder->files[part].fd >= 0 &&
            !(migrate_part(recorder, part, error) && start_part(recorder, part, error)))
            return false;
    return true;
}

/* The recordings NAME and NAME.csv both write NAME.runs.csv, and so does --record NAME.runs.csv. */
static bool check_parts_are_own(const char *path, Error *error)
{
    char *other = recording_that_shares_a_part(path);
    bool ok = !other ||
              error_set(error, "%s would overwrite a part of the recording %s: choose another name",
                        path, other);
    free(other);
    return ok;
}

static bool open_files(Recorder *recorder, Error *error)
{
    AppendFile *files = recorder->files;
    bool exists[RECORDING_PARTS];
    for (int part = 0; part < RECORDING_PARTS; part++) {
        struct stat status;
        exists[part] = stat(files[part].path, &status) == 0 && S_ISREG(status.st_mode) &&
                       strcmp(files[PART_SAMPLES].path, "-") != 0;
        if (exists[part] && status.st_size && recorder->options.existing == EXISTING_REFUSE)
            return error_set(error, "%s exists: --resume continues it, --force replaces it",
                             files[part].path);
    }
    if ((exists[PART_SAMPLES] || exists[PART_RUNS]) &&
        recorder->options.existing == EXISTING_REPLACE &&
        !check_parts_are_own(files[PART_SAMPLES].path, error))
        return false;
    if (!open_part(recorder, PART_SAMPLES, error))
        return false;
    if (files[PART_SAMPLES].is_stream)
        return start_parts(recorder, error);
    /* All are opened before any is changed. The regions file waits for a job with regions. */
    if (!open_part(recorder, PART_RUNS, error) ||
        (exists[PART_REGIONS] && !open_part(recorder, PART_REGIONS, error)))
        return false;
    bool replaces = recorder->options.existing == EXISTING_REPLACE &&
                    (exists[PART_SAMPLES] || exists[PART_RUNS]);
    return replaces || start_parts(recorder, error);
}

Recorder *recorder_open(const RecorderOptions *options, const MetricSet *metrics, Error *error)
{
    Recorder *recorder = must_calloc(1, sizeof *recorder);
    recorder->options = *options;
    recorder->metrics = metrics;
    for (int part = 0; part < RECORDING_PARTS; part++)
        recorder->files[part] = (AppendFile){recording_path(options->path, part), .fd = -1};
    if (open_files(recorder, error))
        return recorder;
    Error ignored;
    recorder_close(recorder, &ignored);
    return NULL;
}

int recorder_last_run(const Recorder *recorder)
{
    return recorder->last_run;
}

bool recorder_add_sample(Recorder *recorder, const Sample *sample, const Topology *topology,
                         Error *error)
{
    if (!recorder->started && !start_parts(recorder, error))
        return false;
    rows_sample(&recorder->rows, sample, topology, recorder->metrics, "");
    bool ok = flush(recorder, PART_SAMPLES, error);
    recorder->has_rows |= ok;
    return ok;
}

bool recorder_add_run(Recorder *recorder, const RunRow *run, const RegionTable *regions,
                      Error *error)
{
    if (recorder->files[PART_SAMPLES].is_stream)
        return true;
    if (!recorder->started && !start_parts(recorder, error))
        return false;
    rows_run(&recorder->rows, run, recorder->metrics);
    if (!flush(recorder, PART_RUNS, error))
        return false;
    recorder->has_rows = true;
    if (!regions->count)
        return true;
    if (recorder->files[PART_REGIONS].fd < 0 &&
        !(open_part(recorder, PART_REGIONS, error) && start_part(recorder, PART_REGIONS, error)))
        return false;
    rows_regions(&recorder->rows, run->number, regions);
    return flush(recorder, PART_REGIONS, error);
}

bool recorder_close(Recorder *recorder, Error *error)
{
    if (!recorder)
        return true;
    bool ok = true;
    for (AppendFile *file = recorder->files; file < recorder->files + RECORDING_PARTS; file++) {
        if (file->created && !recorder->has_rows)
            unlink(file->path);
        ok &= append_file_close(file, error);
        free(file->path);
    }
    csv_out_free(&recorder->rows);
    free(recorder);
    return ok;
}
