#include "record/paths.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/staged_file.h"

/* `length`, less that of `ending` if the first `length` bytes of the path end in it. */
static size_t length_without(const char *path, size_t length, const char *ending)
{
    size_t size = strlen(ending);
    return length > size && strncasecmp(path + length - size, ending, size) == 0 ? length - size
                                                                                 : length;
}

char *recording_path(const char *samples_path, RecordingPart part)
{
    if (part == PART_SAMPLES)
        return must_strdup(samples_path);
    return must_format("%.*s.%s.csv",
                       (int)length_without(samples_path, strlen(samples_path), ".csv"),
                       samples_path, part == PART_RUNS ? "runs" : "regions");
}

static bool is_recording(const char *path)
{
    char start[sizeof "run,"];
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           file_read(start, sizeof start, "%s", path) && strcmp(start, "run,") == 0;
}

char *recording_that_shares_a_part(const char *samples_path)
{
    static const char *const endings[] = {"", ".csv", ".CSV"};
    size_t stem = length_without(samples_path, strlen(samples_path), ".csv");
    stem = length_without(samples_path, length_without(samples_path, stem, ".runs"), ".regions");
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *other = must_format("%.*s%s", (int)stem, samples_path, endings[i]);
        if (strcmp(other, samples_path) != 0 && is_recording(other) &&
            !staged_file_would_replace(samples_path, other))
            return other;
        free(other);
    }
    return NULL;
}
