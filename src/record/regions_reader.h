/* Reads FILE.regions.csv run by run. */
#pragma once

#include "model/region.h"
#include "record/cells.h"

enum { REGION_ROWS_MAX = 1 << 20 }; /* for one run */

typedef struct {
    CsvIn *in;
    int run;           /* whose regions `table` holds */
    RegionTable table; /* always with the four counters of the format, in its order */
    size_t capacity;
    int asked;        /* of regions_find, the last time */
    bool row_waiting; /* the first of the next run */
    struct {
        int run, region, thread, calls, time, unbalanced, counts[REGION_COUNTERS_MAX];
    } columns;
} RegionsReader;

/* `in` is the PART_REGIONS of parts_open. */
bool regions_open(RegionsReader *reader, CsvIn *in, Error *error);
void regions_close(RegionsReader *reader);
ReadResult regions_next(RegionsReader *reader, Error *error);
/* The regions of one run, which may be none. They last until the next call. */
bool regions_find(RegionsReader *reader, int run, RegionTable *table, Error *error);
