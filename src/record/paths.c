#include "record/paths.h"

#include <string.h>

#include "base/memory.h"

char *recording_path(const char *samples_path, RecordingPart part)
{
    if (part == PART_SAMPLES)
        return must_strdup(samples_path);
    size_t stem = strlen(samples_path), extension = strlen(".csv");
    if (stem > extension && strcasecmp(samples_path + stem - extension, ".csv") == 0)
        stem -= extension;
    return must_format("%.*s.%s.csv", (int)stem, samples_path,
                       part == PART_RUNS ? "runs" : "regions");
}
