#include "analysis/run_order.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

typedef struct {
    RunOrder *compare;
    const void *context;
    size_t placed;
} Sorting;

/* The runs that compare equal to one. */
typedef struct {
    Sorting *sorting;
    const Run *example;
    size_t count, next; /* where its next run goes */
} RunClass;

static int by_example(const void *left, const void *right)
{
    const RunClass *a = left, *b = right;
    return a->sorting->compare(a->example, b->example, a->sorting->context);
}

static void reserve_places(const void *node, VISIT visit, int depth)
{
    (void)depth;
    RunClass *class = *(RunClass *const *)node;
    if (visit == postorder || visit == leaf) {
        class->next = class->sorting->placed;
        class->sorting->placed += class->count;
    }
}

static RunClass *find_class(Sorting *sorting, void **tree, const Run *run)
{
    RunClass wanted = {sorting, .example = run}, **found = tfind(&wanted, tree, by_example);
    if (found)
        return *found;
    RunClass *class = must_calloc(1, sizeof *class);
    *class = wanted;
    tsearch(class, tree, by_example);
    return class;
}

void runs_sort(const Run **runs, size_t count, RunOrder *compare, const void *context)
{
    Sorting sorting = {compare, .context = context};
    RunClass **classes = must_calloc(count, sizeof(RunClass *));
    /* A run is usually of the same class as the last that had its RunContext. */
    size_t guess_count = count / 64 | 1;
    RunClass **guesses = must_calloc(guess_count, sizeof(RunClass *));
    void *tree = NULL;
    for (size_t i = 0; i < count; i++) {
        RunClass **guess = &guesses[(uintptr_t)runs[i]->context % guess_count];
        if (!*guess || compare(runs[i], (*guess)->example, context) != 0)
            *guess = find_class(&sorting, &tree, runs[i]);
        classes[i] = *guess;
        classes[i]->count++;
    }
    twalk(tree, reserve_places);
    const Run **sorted = must_calloc(count, sizeof(Run *));
    for (size_t i = 0; i < count; i++)
        sorted[classes[i]->next++] = runs[i];
    memcpy(runs, sorted, count * sizeof(Run *));
    free(sorted);
    free(guesses);
    free(classes);
    tdestroy(tree, free);
}

static int by_address(const void *left, const void *right)
{
    const Run *a = *(const Run *const *)left, *b = *(const Run *const *)right;
    return (a > b) - (a < b);
}

void runs_sort_by_place(const Run **runs, size_t count)
{
    qsort(runs, count, sizeof(Run *), by_address);
}
