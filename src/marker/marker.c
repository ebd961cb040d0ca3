/* The job's side of the markers. After a region's first call in a thread, a marker takes no lock,
 * allocates nothing and writes no cache line that another thread uses. */
#include "smtmon.h"

#include <errno.h>
#include <pthread.h>

#include "base/clock.h"
#include "marker/counters.h"
#include "marker/names.h"

#undef smtmon_region_begin
#undef smtmon_region_end

typedef struct {
    uint32_t number; /* from 1; 0 until the first marker in this process */
    NameTable names;
    ThreadCounters counters;
} MarkedThread;

int smtmon_attached;
static MarkerArea *area; /* NULL outside smtmon */
static pthread_key_t exit_key;
static _Thread_local MarkedThread self;

static void end_thread(void *unused __attribute__((unused)))
{
    for (size_t i = 0; i < self.names.capacity; i++) {
        AreaRecord *record = self.names.slots[i] ? self.names.slots[i]->record : NULL;
        if (record)
            record->unbalanced += atomic_exchange(&record->open, 0);
    }
    smtmon_names_free(&self.names);
    smtmon_counters_close(&self.counters, false);
    self = (MarkedThread){0};
}

/* The child is a new thread, with records and counters of its own. */
static void restart_after_fork(void)
{
    for (size_t i = 0; i < self.names.capacity; i++) {
        MarkedRegion *region = self.names.slots[i];
        if (region) {
            region->inherited += region->open;
            region->open = 0;
            region->record = NULL;
        }
    }
    smtmon_counters_close(&self.counters, true);
    self.number = 0;
}

/* Before the program's own constructors, which may mark regions or close descriptors. */
__attribute__((constructor(101))) static void attach(void)
{
    int saved_errno = errno;
    MarkerArea *found = smtmon_area_find();
    if (found && pthread_key_create(&exit_key, end_thread) == 0 &&
        pthread_atfork(NULL, NULL, restart_after_fork) == 0)
        area = found;
    smtmon_attached = area != NULL;
    errno = saved_errno;
}

static bool claim_record(MarkedRegion *region)
{
    uint64_t index = area->claimed++;
    if (index >= AREA_RECORDS)
        return false;
    if (self.number == 0) {
        self.number = ++area->threads;
        pthread_setspecific(exit_key, &self);
        smtmon_counters_open(&self.counters, area);
    }
    region->record = &area->records[index];
    smtmon_names_shorten(region, region->record->name);
    area_store(region->record->uncounted, self.counters.count == 0);
    atomic_store_explicit(&region->record->thread, self.number, memory_order_release);
    return true;
}

/* The first marker of a region in this thread. `region` is NULL, or left from before a fork. */
static MarkedRegion *first_use(MarkedRegion *region, const char *name)
{
    int saved_errno = errno;
    if (!region && area_load(area->claimed) < AREA_RECORDS)
        region = smtmon_names_add(&self.names, name);
    if (!region || !claim_record(region)) {
        area->dropped++;
        region = NULL;
    }
    errno = saved_errno;
    return region;
}

static Reading *top_origin(MarkedRegion *region)
{
    return &region->origins[(region->open < MARKED_FRAMES ? region->open : MARKED_FRAMES) - 1];
}

void smtmon_region_begin(const char *name)
{
    if (!area || !name)
        return;
    MarkedRegion *region = smtmon_names_find(&self.names, name);
    if (!region || !region->record)
        region = first_use(region, name);
    if (!region)
        return;
    AreaRecord *record = region->record;
    region->open++;
    Reading *origin = top_origin(region);
    origin->time_ns = (uint64_t)clock_ns(CLOCK_MONOTONIC) - area_load(record->time_ns);
    if (region->open == 1)
        area_store(record->origin_ns, origin->time_ns);
    area_store(record->open, region->open);
    if (!smtmon_counters_read(&self.counters, origin->counts))
        area_store(record->uncounted, 1);
    for (int i = 0; i < self.counters.count; i++)
        origin->counts[i] -= area_load(record->counts[i]);
}

static void end_without_begin(MarkedRegion *region, const char *name)
{
    if (region && region->inherited) {
        region->inherited--;
        return;
    }
    if (!region || !region->record)
        region = first_use(region, name);
    if (region)
        region->record->unbalanced++;
}

void smtmon_region_end(const char *name)
{
    if (!area || !name)
        return;
    Reading now;
    bool counted = smtmon_counters_read(&self.counters, now.counts);
    now.time_ns = (uint64_t)clock_ns(CLOCK_MONOTONIC);
    MarkedRegion *region = smtmon_names_find(&self.names, name);
    if (!region || region->open == 0) {
        end_without_begin(region, name);
        return;
    }
    AreaRecord *record = region->record;
    const Reading *origin = top_origin(region);
    if (!counted)
        area_store(record->uncounted, 1);
    for (int i = 0; counted && i < self.counters.count; i++)
        area_store(record->counts[i], now.counts[i] - origin->counts[i]);
    area_store(record->time_ns, now.time_ns - origin->time_ns);
    area_store(record->calls, area_load(record->calls) + 1);
    area_store(record->open, --region->open);
}

void smtmon_progress(uint64_t done, uint64_t total)
{
    if (!area || total == 0)
        return;
    double share = done < total ? (double)done / (double)total : 1;
    uint32_t progress = 1 + (uint32_t)(share * AREA_PROGRESS_STEPS);
    /* Most calls change nothing, and then the threads only read the line that they share. */
    if (area_load(area->progress) != progress)
        area_store(area->progress, progress);
}
