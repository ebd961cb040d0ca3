#include "record/parts.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A column that only this part has. */
static const char *const keys[] = {
    [PART_SAMPLES] = "scope", [PART_RUNS] = "elapsed_s", [PART_REGIONS] = "region"};

static RecordingPart part_of(const CsvIn *in)
{
    if (csv_in_column(in, keys[PART_RUNS]) != NO_COLUMN)
        return PART_RUNS;
    if (csv_in_column(in, keys[PART_SAMPLES]) != NO_COLUMN)
        return PART_SAMPLES;
    return csv_in_column(in, keys[PART_REGIONS]) != NO_COLUMN ? PART_REGIONS : PART_RUNS;
}

static bool has_content(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

/* Undoes recording_path. NULL if the name does not follow the pattern. */
static char *samples_path(const char *path, RecordingPart part)
{
    if (part == PART_SAMPLES)
        return must_strdup(path);
    char *suffix = recording_path("", part);
    int stem = (int)strlen(path) - (int)strlen(suffix);
    bool follows = stem > 0 && strcasecmp(path + stem, suffix) == 0;
    free(suffix);
    return follows ? must_format("%.*s.csv", stem, path) : NULL;
}

bool parts_open(Parts *parts, const char *path, Error *error)
{
    *parts = (Parts){0};
    /* A hand-made table may have figures of its own in place of times. */
    const char *any[] = {keys[PART_RUNS], keys[PART_SAMPLES], keys[PART_REGIONS], "metric[:.]?*",
                         NULL};
    CsvIn *given = csv_in_open(path, any, error);
    if (!given)
        return false;
    parts->of[part_of(given)] = given;
    char *samples = strcmp(path, "-") == 0 ? NULL : samples_path(path, part_of(given));
    bool ok = true;
    for (RecordingPart part = 0; ok && samples && part < RECORDING_PARTS; part++) {
        char *beside = recording_path(samples, part);
        if (!parts->of[part] && has_content(beside)) {
            parts->of[part] = csv_in_open(beside, (const char *[]){keys[part], NULL}, error);
            /* Runs need no samples, so a file that merely has their name is no obstacle. */
            ok = parts->of[part] || part == PART_SAMPLES;
        }
        free(beside);
    }
    free(samples);
    if (!ok)
        parts_close(parts);
    return ok;
}

void parts_close(Parts *parts)
{
    for (RecordingPart part = 0; part < RECORDING_PARTS; part++)
        csv_in_close(parts->of[part]);
    *parts = (Parts){0};
}
