/* A thread's private table of regions, found by the text of their names. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "marker/area.h"

enum { MARKED_FRAMES = 8 };

typedef struct {
    uint64_t time_ns;
    uint64_t counts[AREA_COUNTERS];
} Reading;

typedef struct {
    AreaRecord *record; /* NULL until this process marks the region */
    uint64_t hash;
    size_t length;
    const char *name;
    uint64_t open;      /* begins that wait for their end */
    uint64_t inherited; /* begins from before a fork: they are the parent's */
    /* For each open begin: the reading then, minus the region's total then. At the end, the new
     * total is the reading minus this. So recursion counts nothing twice, and a begin that never
     * ends spoils no later pair. Deeper begins share the last frame. */
    Reading origins[MARKED_FRAMES];
} MarkedRegion;

/* Initialise it to {0}. */
typedef struct {
    MarkedRegion **slots;
    size_t capacity, count;
} NameTable;

MarkedRegion *smtmon_names_find(const NameTable *table, const char *name);
/* For a name that is not there yet. NULL when out of memory. */
MarkedRegion *smtmon_names_add(NameTable *table, const char *name);
void smtmon_names_free(NameTable *table);
/* The name for a record. One that is too long ends in its hash, so that it stays distinct. */
void smtmon_names_shorten(const MarkedRegion *region, char name[AREA_NAME_MAX]);
