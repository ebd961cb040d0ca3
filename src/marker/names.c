#include "marker/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    hash = (hash ^ hash >> 32) * 0xbf58476d1ce4e5b9U;
    return hash ^ hash >> 29;
}

static uint64_t hash_name(const char *name, size_t length)
{
    uint64_t hash = length, word;
    for (; length >= sizeof word; name += sizeof word, length -= sizeof word) {
        memcpy(&word, name, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; length > 0; length--)
        word = word << 8 | (unsigned char)*name++;
    return mix(hash, word);
}

MarkedRegion *smtmon_names_find(const NameTable *table, const char *name)
{
    if (table->count == 0)
        return NULL;
    size_t length = strlen(name);
    uint64_t hash = hash_name(name, length);
    for (size_t slot = hash;; slot++) {
        MarkedRegion *region = table->slots[slot & (table->capacity - 1)];
        if (!region || (region->hash == hash && region->length == length &&
                        memcmp(region->name, name, length) == 0))
            return region;
    }
}

static void place(NameTable *table, MarkedRegion *region)
{
    size_t slot = region->hash;
    while (table->slots[slot & (table->capacity - 1)])
        slot++;
    table->slots[slot & (table->capacity - 1)] = region;
    table->count++;
}

static bool grow(NameTable *table)
{
    NameTable larger = {.capacity = table->capacity ? 2 * table->capacity : 32};
    larger.slots = calloc(larger.capacity, sizeof(MarkedRegion *));
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i])
            place(&larger, table->slots[i]);
    free(table->slots);
    *table = larger;
    return true;
}

MarkedRegion *smtmon_names_add(NameTable *table, const char *name)
{
    if (2 * table->count >= table->capacity && !grow(table))
        return NULL;
    size_t length = strlen(name);
    MarkedRegion *region = malloc(sizeof *region + length + 1);
    if (!region)
        return NULL;
    *region = (MarkedRegion){.hash = hash_name(name, length),
                             .length = length,
                             .name = memcpy(region + 1, name, length + 1)};
    place(table, region);
    return region;
}

void smtmon_names_free(NameTable *table)
{
    for (size_t i = 0; i < table->capacity; i++)
        free(table->slots[i]);
    free(table->slots);
}

void smtmon_names_shorten(const MarkedRegion *region, char name[AREA_NAME_MAX])
{
    if (region->length < AREA_NAME_MAX) {
        memcpy(name, region->name, region->length + 1);
        return;
    }
    size_t kept = AREA_NAME_MAX - sizeof "~01234567";
    while (kept > 0 && (region->name[kept] & 0xc0) == 0x80) /* inside a UTF-8 character */
        kept--;
    memcpy(name, region->name, kept);
    snprintf(name + kept, AREA_NAME_MAX - kept, "~%08x", (unsigned)region->hash);
}
