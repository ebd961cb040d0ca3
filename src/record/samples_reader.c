#include "record/samples_reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "model/setting.h"

enum { SCOPE_CPU, SCOPE_ALL, SCOPES };
static const char *const scope_names[SCOPES] = {"cpu", "all"};

struct CpuRow {
    TickKey key;
    int cpu, core, package;
    Values values;
};

bool samples_open(SamplesReader *reader, CsvIn *in, MetricSet *metrics, Error *error)
{
    *reader = (SamplesReader){
        in,
        metrics,
        .last.run = UNKNOWN,
        .missing = "",
        .columns.run = csv_in_column(in, "run"),
        .columns.time = csv_in_column(in, "time_s"),
        .columns.interval = csv_in_column(in, "interval_s"),
        .columns.scope = csv_in_column(in, "scope"),
        .columns.cpu = csv_in_column(in, "cpu"),
        .columns.core = csv_in_column(in, "core"),
        .columns.package = csv_in_column(in, "package"),
        .columns.smt = csv_in_column(in, "smt"),
        .columns.threads = csv_in_column(in, "threads"),
        .columns.residency = csv_in_column(in, "residency_source"),
        .columns.label = csv_in_column(in, "label"),
        .columns.unix_time = csv_in_column(in, "unix_time"),
        .columns.estimated.column = csv_in_column(in, "estimated"),
        .columns.derived.column = csv_in_column(in, "derived"),
        .columns.substituted.column = csv_in_column(in, "substituted"),
    };
    if (reader->columns.run == NO_COLUMN || reader->columns.time == NO_COLUMN)
        return error_set(error, "%s lacks one of the columns run and time_s", in->path);
    return cells_find_metrics(in, metrics, &reader->columns.metrics, error);
}

void samples_close(SamplesReader *reader)
{
    free(reader->rows);
    reader->rows = NULL;
}

static bool read_key(SamplesReader *reader, TickKey *key, Error *error)
{
    key->run = UNKNOWN;
    if (!cell_whole(reader->in, reader->columns.run, INT_MAX - 1, &key->run, error) ||
        !cell_real(reader->in, reader->columns.time, &key->time_s, error))
        return false;
    if (key->run == UNKNOWN || isnan(key->time_s))
        return csv_in_error(reader->in, error, "a sample needs both its run and its time_s");
    return true;
}

static bool read_cpu_row(SamplesReader *reader, TickKey key, Error *error)
{
    CsvIn *in = reader->in;
    if (reader->row_count && tick_before(reader->rows[0].key, key))
        reader->row_count = 0; /* their tick has lost its total */
    if (reader->row_count == CPU_LIMIT)
        return csv_in_error(in, error, "one tick has more than %d CPUs", CPU_LIMIT);
    if (reader->row_count == reader->row_capacity) {
        reader->row_capacity = 2 * reader->row_capacity + 8;
        reader->rows =
            must_realloc(reader->rows, (size_t)reader->row_capacity, sizeof *reader->rows);
    }
    struct CpuRow *row = &reader->rows[reader->row_count++];
    row->key = key;
    row->cpu = row->core = row->package = UNKNOWN;
    if (!cell_whole(in, reader->columns.cpu, CPU_LIMIT - 1, &row->cpu, error) ||
        !cell_whole(in, reader->columns.core, CPU_LIMIT - 1, &row->core, error) ||
        !cell_whole(in, reader->columns.package, INT_MAX, &row->package, error))
        return false;
    if (row->cpu == UNKNOWN)
        return csv_in_error(in, error, "the scope is cpu, but the column cpu is empty");
    return cells_values(in, &reader->columns.metrics, &row->values, error);
}

static Origins read_origins(SamplesReader *reader, const Sample *sample)
{
    if (reader->columns.estimated.column == NO_COLUMN)
        return origins_infer(&sample->total, sample->residency, reader->missing);
    return (Origins){origins_read_mask(reader->in, &reader->columns.estimated, reader->metrics),
                     origins_read_mask(reader->in, &reader->columns.derived, reader->metrics),
                     origins_read_mask(reader->in, &reader->columns.substituted, reader->metrics)};
}

static bool read_total_row(SamplesReader *reader, TickKey key, Sample *sample, Error *error)
{
    CsvIn *in = reader->in;
    int residency = RESIDENCY_NONE;
    *sample = (Sample){.run = key.run, .time_s = key.time_s, .cpu = sample->cpu};
    if (!cell_whole(in, reader->columns.smt, CPU_LIMIT, &sample->smt, error) ||
        !cell_whole(in, reader->columns.threads, THREADS_LIMIT, &sample->threads, error) ||
        !cell_real(in, reader->columns.interval, &sample->interval_s, error) ||
        !cell_real(in, reader->columns.unix_time, &sample->unix_time, error) ||
        !cell_choice(in, reader->columns.residency, residency_names, RESIDENCY_SOURCES, &residency,
                     error) ||
        !cells_values(in, &reader->columns.metrics, &sample->total, error))
        return false;
    sample->residency = residency;
    if (isnan(sample->interval_s))
        sample->interval_s = key.time_s - (reader->last.run == key.run ? reader->last.time_s : 0);
    reader->synthetic |= strcasecmp(csv_in_cell(in, reader->columns.label), "SYNTHETIC") == 0;
    reader->last = key;
    reader->origins = read_origins(reader, sample);
    origins_note_sources(reader->metrics, &sample->total, reader->origins, sample->residency);
    return true;
}

static void place_cpus(const SamplesReader *reader, Sample *sample, Topology *topology)
{
    CpuSet online = {0}, before;
    topology_online_set(topology, &before);
    bool moved = false;
    for (int i = 0; i < reader->row_count; i++) {
        const struct CpuRow *row = &reader->rows[i];
        Cpu *cpu = &topology->cpus[row->cpu];
        moved |= cpu->core != row->core;
        cpu->present = cpu->allowed = true;
        cpu->core = row->core;
        cpu->package = row->package;
        cpuset_add(&online, row->cpu);
        sample->cpu[row->cpu] = row->values;
    }
    if (!moved && cpuset_equal(&online, &before))
        return;
    for (int cpu = 0; cpu < topology->cpu_limit; cpu++)
        topology->cpus[cpu].online = cpuset_has(&online, cpu);
    topology_index(topology);
}

static bool read_scope(const SamplesReader *reader, TickKey key, int *scope, Error *error)
{
    if (tick_before(key, reader->last))
        return csv_in_error(reader->in, error,
                            "the samples are out of order; sort them by run, then time_s");
    *scope = SCOPE_CPU;
    return cell_choice(reader->in, reader->columns.scope, scope_names, SCOPES, scope, error);
}

ReadResult samples_next(SamplesReader *reader, Sample *sample, Topology *topology, Error *error)
{
    reader->in->only = topology ? NULL : scope_names[SCOPE_ALL];
    reader->row_count = 0;
    ReadResult result;
    while ((result = csv_in_next(reader->in, error)) == READ_OK) {
        TickKey key;
        int scope;
        if (!read_key(reader, &key, error) || !read_scope(reader, key, &scope, error))
            return READ_FAILED;
        if (scope == SCOPE_ALL) {
            if (!read_total_row(reader, key, sample, error))
                return READ_FAILED;
            if (topology)
                place_cpus(reader, sample, topology);
            break;
        }
        if (topology && !read_cpu_row(reader, key, error))
            return READ_FAILED;
    }
    return result;
}

/* The key of the first row from `offset` on. */
static ReadResult probe(SamplesReader *reader, int64_t offset, TickKey *key, Error *error)
{
    if (!csv_in_seek(reader->in, offset, error))
        return READ_FAILED;
    ReadResult result = csv_in_next(reader->in, error);
    return result == READ_OK && !read_key(reader, key, error) ? READ_FAILED : result;
}

bool samples_seek(SamplesReader *reader, TickKey key, Error *error)
{
    CsvIn *in = reader->in;
    in->only = NULL;
    reader->last = (TickKey){.run = UNKNOWN};
    if (fstat(in->fd, &in->status) < 0) /* it may still be growing */
        return error_errno(error, "cannot read %s", in->path);
    /* Rows before `low` come before the key; rows that start at `high` or later do not. */
    int64_t low = in->first_offset, high = in->status.st_size;
    while (low < high) {
        int64_t middle = low + (high - low) / 2;
        TickKey found;
        ReadResult result = probe(reader, middle, &found, error);
        if (result == READ_FAILED)
            return false;
        if (result == READ_OK && tick_before(found, key)) {
            low = in->offset;
            reader->last = found;
        } else {
            high = middle;
        }
    }
    return csv_in_seek(in, low, error);
}
