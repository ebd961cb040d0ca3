#include "dots/contigs.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Contig *)a)->name, ((const Contig *)b)->name);
}

static bool make_room(ContigList *list)
{
    if (list->count < list->capacity)
        return true;
    size_t capacity = 2 * list->capacity + 16;
    Contig **items = reallocarray(list->items, capacity, sizeof(Contig *));
    if (!items)
        return false;
    list->items = items;
    list->capacity = capacity;
    return true;
}

Contig *contigs_append(ContigList *list, const char *name, uint64_t length, Error *error)
{
    if (list->count == CONTIG_COUNT_LIMIT) {
        error_set(error, "there are more than %d records", CONTIG_COUNT_LIMIT);
        return NULL;
    }
    size_t size = strlen(name) + 1;
    Contig *contig = make_room(list) ? malloc(sizeof *contig + size) : NULL, **first = NULL;
    if (contig) {
        *contig = (Contig){.name = memcpy(contig + 1, name, size),
                           .start = list->length,
                           .index = (uint32_t)list->count};
        list->items[list->count++] = contig;
        first = tsearch(contig, &list->by_name, compare_names);
    }
    if (!first) {
        error_errno(error, "cannot hold the records");
        return NULL;
    }
    (*first)->ambiguous = *first != contig;
    return contigs_extend(list, contig, length, error) ? contig : NULL;
}

bool contigs_extend(ContigList *list, Contig *contig, uint64_t length, Error *error)
{
    uint64_t added = length > contig->length ? length - contig->length : 0;
    if (added > POSITION_LIMIT - list->length)
        return error_set(error, "the records are longer than 10^15 in all");
    contig->length += added;
    list->length += added;
    return true;
}

void contigs_pack(ContigList *list)
{
    uint64_t start = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->items[i]->start = start;
        start += list->items[i]->length;
    }
}

static void free_nothing(void *contig __attribute__((unused)))
{
}

void contigs_free(ContigList *list)
{
    tdestroy(list->by_name, free_nothing);
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (ContigList){0};
}

Contig *contigs_find(ContigList *list, const char *name)
{
    if (!list->last_found || strcmp(list->last_found->name, name) != 0) {
        Contig **found = tfind(&(Contig){.name = name}, &list->by_name, compare_names);
        list->last_found = found ? *found : NULL;
    }
    return list->last_found;
}

const Contig *contigs_at(const ContigList *list, uint64_t position)
{
    size_t low = 0, high = list->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (list->items[middle]->start <= position)
            low = middle;
        else
            high = middle;
    }
    return list->items[low];
}

DotLine contigs_line(const ContigList lists[INPUTS], const ContigMatch *match)
{
    DotLine line = {.length = match->length, .reverse = match->reverse};
    for (int side = 0; side < INPUTS; side++) {
        ContigPart part = match->on[side];
        const Contig *contig = lists[side].items[part.contig];
        uint64_t from =
            contig->start + (contig->flipped ? contig->length - part.from - part.size : part.from);
        line.on[side] = (DotSpan){from, from + part.size};
        line.reverse ^= contig->flipped;
    }
    return line;
}
