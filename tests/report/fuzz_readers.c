/* A libFuzzer target: see fuzz.sh. Form feeds split the input into the runs, the samples and the
 * regions of a recording, which is then reported in every format and replayed. */
#include <locale.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "report/report.h"
#include "session/playback.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_parts(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"f.runs.csv", "f.csv", "f.regions.csv"};
    for (int part = 0; part < RECORDING_PARTS; part++) {
        const uint8_t *end = memchr(data, '\f', size);
        size_t length = end ? (size_t)(end - data) : size;
        FILE *file = fopen(names[part], "w");
        if (!file || fwrite(data, 1, length, file) != length || fclose(file) != 0)
            abort();
        data += length + (end != NULL);
        size -= length + (end != NULL);
    }
}

static void report(char *path)
{
    Recordings recordings = {0};
    Error error;
    bool ok = recordings_read(&recordings, &path, 1, &error);
    for (ReportFormat format = 0; ok && format < REPORT_FORMATS; format++) {
        char *text;
        size_t size;
        FILE *out = open_memstream(&text, &size);
        ok = report_print(out, &recordings, format, &error);
        fclose(out);
        for (size_t i = 0; i < size; i++)
            if ((unsigned char)text[i] < ' ' && text[i] != '\n')
                abort();
        free(text);
    }
    recordings_free(&recordings);
}

static void replay(const char *path)
{
    Playback playback;
    Error error;
    bool ok = playback_open(&playback, path, &error);
    while (ok && !playback.snapshot->replay.ended)
        ok = playback_step(&playback, &error);
    if (ok && playback_go_seconds(&playback, playback.snapshot->sample.run, -0.3, &error) &&
        playback_skip_runs(&playback, -1, &error) && playback_skip_runs(&playback, 1, &error))
        playback_go_seconds(&playback, 1, 1e6, &error);
    playback_close(&playback);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char samples[] = "f.csv", runs[] = "f.runs.csv";
    setlocale(LC_CTYPE, "C.UTF-8");
    write_parts(data, size);
    report(size && *data == '\f' ? samples : runs);
    if (memchr(data, '\f', size))
        replay(samples);
    return 0;
}
