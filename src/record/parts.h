/* Opens the files of a recording for reading. A file is known by its header, not by its name. */
#pragma once

#include "record/csv_in.h"
#include "record/paths.h"

typedef struct {
    CsvIn *of[RECORDING_PARTS]; /* NULL for a part that is not there */
} Parts;

/* Opens `path`, which may be any part, and the other parts that lie beside it. */
bool parts_open(Parts *parts, const char *path, Error *error);
void parts_close(Parts *parts);
