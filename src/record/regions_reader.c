#include "record/regions_reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "record/rows.h"

bool regions_open(RegionsReader *reader, CsvIn *in, Error *error)
{
    *reader = (RegionsReader){
        in,
        .run = UNKNOWN,
        .table.counter_count = REGION_COUNTERS_MAX,
        .columns.run = csv_in_column(in, "run"),
        .columns.region = csv_in_column(in, "region"),
        .columns.thread = csv_in_column(in, "thread"),
        .columns.calls = csv_in_column(in, "calls"),
        .columns.time = csv_in_column(in, "time_s"),
        .columns.unbalanced = csv_in_column(in, "unbalanced"),
    };
    for (int i = 0; i < REGION_COUNTERS_MAX; i++) {
        reader->table.counters[i] = region_metrics[i];
        reader->columns.counts[i] = csv_in_column(in, metric_info(NULL, region_metrics[i]).column);
    }
    if (reader->columns.run == NO_COLUMN || reader->columns.calls == NO_COLUMN ||
        reader->columns.time == NO_COLUMN)
        return error_set(error, "%s lacks one of the columns run, calls and time_s", in->path);
    return true;
}

void regions_close(RegionsReader *reader)
{
    free(reader->table.items);
    reader->table = (RegionTable){0};
}

static bool cell_tally(CsvIn *in, int column, uint64_t *tally, Error *error)
{
    double value;
    if (!cell_real(in, column, &value, error))
        return false;
    *tally = isnan(value) ? 0 : value >= 0x1p64 ? UINT64_MAX : (uint64_t)value;
    return true;
}

static bool add_region(RegionsReader *reader, Error *error)
{
    CsvIn *in = reader->in;
    RegionTable *table = &reader->table;
    if (table->count == REGION_ROWS_MAX)
        return csv_in_error(in, error, "one run has more than %d rows", REGION_ROWS_MAX);
    if (table->count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 8;
        table->items = must_realloc(table->items, reader->capacity, sizeof(Region));
    }
    Region *region = &table->items[table->count++];
    *region = (Region){0};
    text_format(region->name, sizeof region->name, "%s", cell_name(in, reader->columns.region));
    for (int i = 0; i < REGION_COUNTERS_MAX; i++)
        if (!cell_real(in, reader->columns.counts[i], &region->counts[i], error))
            return false;
    return cell_whole(in, reader->columns.thread, INT_MAX, &region->thread, error) &&
           cell_tally(in, reader->columns.calls, &region->calls, error) &&
           cell_tally(in, reader->columns.unbalanced, &region->unbalanced, error) &&
           cell_real(in, reader->columns.time, &region->time_s, error);
}

ReadResult regions_next(RegionsReader *reader, Error *error)
{
    reader->table.count = 0;
    ReadResult result = READ_OK;
    while (reader->row_waiting || (result = csv_in_next(reader->in, error)) == READ_OK) {
        int run = 0;
        if (!cell_whole(reader->in, reader->columns.run, INT_MAX, &run, error))
            return READ_FAILED;
        reader->row_waiting = reader->table.count && run != reader->run;
        if (reader->row_waiting)
            break;
        reader->run = run;
        if (!add_region(reader, error))
            return READ_FAILED;
    }
    return result == READ_END && reader->table.count ? READ_OK : result;
}

bool regions_find(RegionsReader *reader, int run, RegionTable *table, Error *error)
{
    if (run < reader->asked) {
        reader->run = UNKNOWN;
        reader->row_waiting = false;
        if (!csv_in_seek(reader->in, 0, error))
            return false;
    }
    reader->asked = run;
    ReadResult result = READ_OK;
    while (result == READ_OK && reader->run < run)
        result = regions_next(reader, error);
    *table = reader->run == run ? reader->table : (RegionTable){0};
    return result != READ_FAILED;
}
