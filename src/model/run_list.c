#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/packed_numbers.h"
#include "model/run_columns.h"

static int compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

static const char *share_text(RunList *list, const char *text)
{
    if (!*text)
        return "";
    const char **found = tfind(text, &list->texts, compare_texts);
    if (found)
        return *found;
    char *copy = must_strdup(text);
    tsearch(copy, &list->texts, compare_texts);
    return copy;
}

/* Where it is, or belongs. Its texts are shared, so equal contexts have equal bytes. */
static RunContext **slot_of(const RunList *list, const RunContext *context)
{
    uint64_t words[sizeof *context / sizeof(uint64_t)], hash = 0;
    memcpy(words, context, sizeof words);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        hash = ((hash << 5 | hash >> 59) ^ words[i]) * 0x9e3779b97f4a7c15;
    for (hash >>= 32;; hash++) {
        RunContext **slot = &list->contexts[hash & (list->context_slots - 1)];
        if (!*slot || memcmp((const char *)*slot, words, sizeof words) == 0)
            return slot;
    }
}

static void grow_contexts(RunList *list)
{
    RunContext **old = list->contexts;
    size_t old_slots = list->context_slots;
    list->context_slots = old_slots ? 2 * old_slots : 16;
    list->contexts = must_calloc(list->context_slots, sizeof(RunContext *));
    for (size_t i = 0; i < old_slots; i++)
        if (old[i])
            *slot_of(list, old[i]) = old[i];
    free(old);
}

const RunContext *run_list_share(RunList *list, const RunContext *context)
{
    RunContext shared;
    memcpy(&shared, context, sizeof shared);
    for (const RunColumn *column = run_columns; column->name; column++) {
        size_t offset = column->offset - offsetof(RunRow, context);
        if (run_column_is_text(column) && offset < sizeof shared) {
            const char **text = (void *)((char *)&shared + offset);
            *text = share_text(list, *text);
        }
    }
    if (2 * list->context_count >= list->context_slots)
        grow_contexts(list);
    RunContext **slot = slot_of(list, &shared);
    if (!*slot) {
        list->context_count++;
        *slot = memcpy(must_calloc(1, sizeof shared), &shared, sizeof shared);
    }
    return *slot;
}

static char *pack(const char *text, const RunFigures *figures)
{
    char packed[PACKED_SIZE_MAX(sizeof *figures)];
    size_t text_size = strlen(text) + 1, size = numbers_pack(packed, figures, sizeof *figures);
    char *both = must_realloc(NULL, text_size + size, 1);
    memcpy(mempcpy(both, text, text_size), packed, size);
    return both;
}

Run *run_list_append(RunList *list, const RunRow *row)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 8;
        list->items = must_realloc(list->items, list->capacity, sizeof(Run));
    }
    Run *run = &list->items[list->count++];
    *run = (Run){row->number,
                 row->exit_status,
                 row->flags,
                 row->elapsed_s,
                 run_list_share(list, &row->context),
                 pack(row->other_work, &row->figures)};
    return run;
}

void run_list_copy(RunList *list, const Run *run)
{
    RunRow row = run_row(run);
    run_list_append(list, &row);
}

void run_list_drop_oldest(RunList *list)
{
    free(list->items->other_work);
    memmove(list->items, list->items + 1, --list->count * sizeof(Run));
}

void run_list_drop_marked(RunList *list, const bool *marked)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (marked[i])
            free(list->items[i].other_work);
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

void run_list_free(RunList *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i].other_work);
    tdestroy(list->texts, free);
    for (size_t i = 0; i < list->context_slots; i++)
        free(list->contexts[i]);
    free(list->contexts);
    free(list->items);
    *list = (RunList){0};
}
