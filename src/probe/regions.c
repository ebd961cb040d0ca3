/* The job can write anything to the area at any time. So each value is read once, no value is used
 * as an index before it is bounded, and names are copied before they are looked at. */
#include "probe/regions.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "marker/area.h"

static_assert((int)AREA_NAME_MAX == REGION_NAME_MAX && (int)AREA_COUNTERS >= REGION_COUNTERS_MAX,
              "a record fills a Region");
static_assert((int)AREA_PMUS == CORE_KINDS_MAX, "there is a group for each kind of core");

typedef struct {
    char name[REGION_NAME_MAX];
    int thread;
    uint32_t record;
} Row;

struct RegionProbe {
    int fd;
    MarkerArea *area;
    uint64_t opened_ns;
    RegionTable table;
    Row *rows;      /* the table's order */
    bool *listed;   /* by record */
    size_t claimed; /* records that the three arrays have room for */
};

static void describe_event(unsigned char *slot, const struct perf_event_attr *event, bool leader)
{
    struct perf_event_attr attr = {
        .type = event->type,
        .size = PERF_ATTR_SIZE_VER1,
        .config = event->config,
        .config1 = event->config1,
        .config2 = event->config2,
        .read_format = PERF_FORMAT_GROUP,
        .disabled = leader,
        .pinned = leader,
        .exclude_user = event->exclude_user,
        .exclude_kernel = event->exclude_kernel,
        .exclude_hv = event->exclude_hv,
        .exclude_host = event->exclude_host,
        .exclude_guest = event->exclude_guest,
    };
    memcpy(slot, &attr, PERF_ATTR_SIZE_VER1);
}

RegionProbe *region_probe_open(const RegionEvents *events, Error *error)
{
    int fd = memfd_create(AREA_FILE_NAME, MFD_CLOEXEC | MFD_ALLOW_SEALING);
    MarkerArea *area = MAP_FAILED;
    if (fd >= 0 && ftruncate(fd, sizeof *area) == 0 && fcntl(fd, F_ADD_SEALS, AREA_SEALS) == 0)
        area = mmap(NULL, sizeof *area, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (area == MAP_FAILED) {
        error_errno(error, "cannot share memory with the job's markers");
        if (fd >= 0)
            close(fd);
        return NULL;
    }
    RegionProbe *probe = must_calloc(1, sizeof *probe);
    *probe = (RegionProbe){.fd = fd,
                           .area = area,
                           .opened_ns = (uint64_t)clock_ns(CLOCK_MONOTONIC),
                           .table.counter_count = events->count};
    area->magic = AREA_MAGIC;
    area->event_count = (uint32_t)events->count;
    area->pmu_count = (uint32_t)events->pmu_count;
    memcpy(area->pmu_types, events->pmu_types, sizeof area->pmu_types);
    for (int i = 0; i < events->count; i++) {
        describe_event(area->events[i], &events->events[i], i == 0);
        probe->table.counters[i] = events->metrics[i];
    }
    return probe;
}

int region_probe_fd(const RegionProbe *probe)
{
    return probe->fd;
}

double region_probe_progress_pct(const RegionProbe *probe)
{
    uint32_t steps = area_load(probe->area->progress) - 1;
    return steps <= AREA_PROGRESS_STEPS ? 100.0 * steps / AREA_PROGRESS_STEPS : NAN;
}

static int compare_rows(const void *left, const void *right)
{
    const Row *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->thread > b->thread) - (a->thread < b->thread);
}

static void make_room(RegionProbe *probe, size_t claimed)
{
    probe->rows = must_realloc(probe->rows, claimed, sizeof(Row));
    probe->table.items = must_realloc(probe->table.items, claimed, sizeof(Region));
    probe->listed = must_realloc(probe->listed, claimed, sizeof(bool));
    memset(probe->listed + probe->claimed, 0, (claimed - probe->claimed) * sizeof(bool));
    probe->claimed = claimed;
}

/* A record that was claimed may be published later, or never if its thread was killed. */
static void list_new_records(RegionProbe *probe)
{
    Row *fresh = must_realloc(NULL, probe->claimed - probe->table.count, sizeof *fresh);
    size_t count = 0;
    for (uint32_t i = 0; i < probe->claimed; i++) {
        const AreaRecord *record = &probe->area->records[i];
        uint32_t thread =
            probe->listed[i] ? 0 : atomic_load_explicit(&record->thread, memory_order_acquire);
        if (thread == 0 || thread > AREA_RECORDS)
            continue;
        fresh[count] = (Row){.thread = (int)thread - 1, .record = i};
        memcpy(fresh[count++].name, record->name, REGION_NAME_MAX - 1);
        probe->listed[i] = true;
    }
    qsort(fresh, count, sizeof *fresh, compare_rows);

    Row *rows = probe->rows;
    size_t old = probe->table.count;
    probe->table.count += count;
    while (count > 0) {
        Row *last = &rows[old + count - 1];
        bool old_is_last = old > 0 && compare_rows(&rows[old - 1], &fresh[count - 1]) > 0;
        *last = old_is_last ? rows[--old] : fresh[--count];
    }
    free(fresh);
}

/* `now_ns` is 0 once the job has ended. */
static void read_region(const RegionProbe *probe, const Row *row, uint64_t now_ns, Region *region)
{
    const AreaRecord *record = &probe->area->records[row->record];
    uint64_t open = area_load(record->open), time_ns = area_load(record->time_ns);
    uint64_t origin_ns = area_load(record->origin_ns);
    if (open && origin_ns >= probe->opened_ns && origin_ns < now_ns)
        time_ns = now_ns - origin_ns;

    memcpy(region->name, row->name, sizeof region->name);
    region->thread = row->thread;
    region->calls = area_load(record->calls);
    region->unbalanced = area_load(record->unbalanced) + (now_ns ? 0 : open);
    region->time_s = time_ns || region->calls ? (double)time_ns * 1e-9 : NAN;
    int counted = region->calls && !area_load(record->uncounted) ? probe->table.counter_count : 0;
    for (int i = 0; i < REGION_COUNTERS_MAX; i++)
        region->counts[i] = i < counted ? (double)area_load(record->counts[i]) : NAN;
}

void region_probe_read(RegionProbe *probe, bool job_ended, RegionTable *table)
{
    uint64_t claimed = area_load(probe->area->claimed);
    if (claimed > AREA_RECORDS)
        claimed = AREA_RECORDS;
    if (claimed > probe->claimed)
        make_room(probe, claimed);
    if (probe->table.count < probe->claimed)
        list_new_records(probe);

    uint64_t now_ns = job_ended || !probe->table.count ? 0 : (uint64_t)clock_ns(CLOCK_MONOTONIC);
    for (size_t i = 0; i < probe->table.count; i++)
        read_region(probe, &probe->rows[i], now_ns, &probe->table.items[i]);
    probe->table.dropped = area_load(probe->area->dropped);
    *table = probe->table;
}

void region_probe_close(RegionProbe *probe)
{
    if (!probe)
        return;
    munmap(probe->area, sizeof(MarkerArea));
    close(probe->fd);
    free(probe->table.items);
    free(probe->rows);
    free(probe->listed);
    free(probe);
}
