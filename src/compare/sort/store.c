#include "compare/sort/store.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "compare/runtime/arithmetic.h"
#include "compare/sort/spill.h"

enum {
    SAMPLE_STEP = 128,  /* one match in this many stays in memory, as an index to its run */
    PIECE_SAMPLES = 16, /* the fewest samples in a piece */
    SHORT_RUN = 32768,  /* matches that can be sorted within the cache */
};

typedef struct {
    uint64_t first; /* in the memory or the file */
    size_t count, first_sample;
    bool spilled;
} Run;

/* One thread's matches that are not yet sorted into a run. */
typedef struct {
    Pages matches, sorted;
    size_t count, limit;
    uint32_t longest;
    char own_cache_line[CACHE_LINE];
} Inbox;

struct Store {
    Pool *pool;
    Inbox *inboxes;
    size_t memory_matches;
    uint64_t match_limit;

    pthread_mutex_t lock;
    Pages memory, runs, samples;
    uint64_t in_memory;
    size_t run_count, sample_count;
    SpillFile file;
    _Atomic bool failed;
    Error error;

    Pages bounds; /* the samples in order: every `piece_samples`th starts a piece */
    size_t piece_samples;
};

Store *store_new(Pool *pool, size_t memory_matches)
{
    Store *store = must_calloc(1, sizeof *store);
    store->pool = pool;
    store->inboxes = must_calloc(pool_size(pool), sizeof *store->inboxes);
    store->memory_matches = memory_matches;
    store->match_limit = UINT64_MAX;
    store->file.fd = -1;
    pthread_mutex_init(&store->lock, NULL);
    for (unsigned i = 0; i < pool_size(pool); i++)
        store->inboxes[i].limit = smaller(SHORT_RUN, memory_matches);
    return store;
}

static void free_inboxes(Store *store)
{
    for (unsigned i = 0; i < pool_size(store->pool); i++) {
        pages_free(&store->inboxes[i].matches);
        pages_free(&store->inboxes[i].sorted);
    }
}

void store_free(Store *store)
{
    if (!store)
        return;
    free_inboxes(store);
    pages_free(&store->memory);
    pages_free(&store->runs);
    pages_free(&store->samples);
    pages_free(&store->bounds);
    spill_close(&store->file);
    pthread_mutex_destroy(&store->lock);
    free(store->inboxes);
    free(store);
}

#define FEWER_MATCHES "raise -l, or add --mask or --unique"

static double gigabytes_for(uint64_t matches)
{
    return (double)matches * sizeof(Match) / 1e9;
}

bool store_expect(Store *store, uint64_t estimate, uint64_t limit, Error *error)
{
    store->match_limit = limit;
    const char *folder = spill_folder();
    if (estimate > limit)
        return error_set(
            error,
            "there would be about %.1f million matches, taking %.1f GB in %s: " FEWER_MATCHES
            "; or raise --max-matches from %" PRIu64,
            (double)estimate / 1e6, gigabytes_for(estimate), folder, limit);
    double needed = gigabytes_for(minus(estimate, store->memory_matches));
    double available = needed > 0 ? spill_free_space() / 1e9 : 0;
    return needed <= available ||
           error_set(
               error,
               "the matches would take about %.2f GB in %s, which has %.2f GB free: " FEWER_MATCHES
               "; or name another folder in TMPDIR",
               needed, folder, available);
}

/* The caller holds the lock. */
static bool add_run(Store *store, Run run, const Match *sorted, Error *error)
{
    if (store_count(store) + (run.spilled ? run.count : 0) > store->match_limit)
        return error_set(
            error, "there are over %" PRIu64 " matches: " FEWER_MATCHES "; or raise --max-matches",
            store->match_limit);
    size_t samples = store->sample_count + divide_up(run.count, SAMPLE_STEP);
    if (!pages_reserve(&store->runs, (store->run_count + 1) * sizeof run, error) ||
        !pages_reserve(&store->samples, samples * sizeof *sorted, error))
        return false;
    if (run.spilled) {
        run.first = store->file.count;
        if (!spill_append(&store->file, sorted, run.count, error))
            return false;
    }
    run.first_sample = store->sample_count;
    for (size_t i = 0; i < run.count; i += SAMPLE_STEP)
        ((Match *)store->samples.start)[store->sample_count++] = sorted[i];
    ((Run *)store->runs.start)[store->run_count++] = run;
    return true;
}

/* The memory is reserved once and never moves, because threads sort into it without the lock. */
static bool reserve_memory(Store *store, size_t count, Error *error)
{
    return store->memory.start || pages_reserve(&store->memory, count * sizeof(Match), error);
}

static bool empty_inbox(Store *store, Inbox *inbox, Error *error)
{
    Run run = {.count = inbox->count};
    size_t size = run.count * sizeof(Match);
    inbox->count = 0;
    pthread_mutex_lock(&store->lock);
    run.first = store->in_memory;
    run.spilled = run.first + run.count > store->memory_matches;
    store->in_memory += run.spilled ? 0 : run.count;
    bool good = reserve_memory(store, store->memory_matches, error);
    pthread_mutex_unlock(&store->lock);
    if (!good || (run.spilled && !pages_reserve(&inbox->sorted, size, error)))
        return false;

    Match *sorted = run.spilled ? inbox->sorted.start : (Match *)store->memory.start + run.first;
    match_sort(inbox->matches.start, sorted, run.count);

    pthread_mutex_lock(&store->lock);
    good = add_run(store, run, sorted, error);
    /* Short runs sort faster, but many of them make large pieces. */
    uint64_t longest_run = store->memory_matches / 3 / pool_size(store->pool);
    inbox->limit = larger(inbox->limit, smaller(longest_run, store->file.count / 32));
    pthread_mutex_unlock(&store->lock);
    return good;
}

static void keep_failure(Store *store, const Error *error)
{
    pthread_mutex_lock(&store->lock);
    if (!store->failed)
        store->error = *error;
    store->failed = true;
    pthread_mutex_unlock(&store->lock);
}

void store_add_all(Store *store, unsigned worker, const Match *matches, size_t count)
{
    Inbox *inbox = &store->inboxes[worker];
    Error error;
    for (size_t taken; count && !store->failed; matches += taken, count -= taken) {
        taken = smaller(count, inbox->limit - inbox->count);
        if (!pages_reserve(&inbox->matches, (inbox->count + taken) * sizeof *matches, &error)) {
            keep_failure(store, &error);
            return;
        }
        Match *end = (Match *)inbox->matches.start + inbox->count;
        uint64_t longest = inbox->longest;
        for (size_t i = 0; i < taken; i++)
            longest = larger(longest, (end[i] = matches[i]).length);
        inbox->longest = (uint32_t)longest;
        inbox->count += taken;
        if (inbox->count == inbox->limit && !empty_inbox(store, inbox, &error))
            keep_failure(store, &error);
    }
}

void store_add(Store *store, unsigned worker, Match match)
{
    store_add_all(store, worker, &match, 1);
}

bool store_check(Store *store, Error *error)
{
    if (!store->failed)
        return true;
    *error = store->error;
    return false;
}

static bool empty_inbox_task(void *context, uint64_t task, unsigned worker, Error *error)
{
    (void)worker;
    Store *store = context;
    return !store->inboxes[task].count || empty_inbox(store, &store->inboxes[task], error);
}

bool store_finish(Store *store, Error *error)
{
    uint64_t waiting = 0;
    for (unsigned i = 0; i < pool_size(store->pool); i++)
        waiting += store->inboxes[i].count;
    if (!store_check(store, error) ||
        !reserve_memory(store, smaller(waiting, store->memory_matches), error) ||
        !pool_run_on(store->pool, (unsigned)divide_up(waiting, SHORT_RUN / 8),
                     pool_size(store->pool), empty_inbox_task, store, error))
        return false;
    free_inboxes(store);
    /* A piece reads up to SAMPLE_STEP needless matches from each run, so it must be larger. */
    store->piece_samples = larger(PIECE_SAMPLES, 2 * store->run_count);
    size_t size = store->sample_count * sizeof(Match);
    if (!size)
        return true;
    if (!pages_reserve(&store->bounds, 2 * size, error))
        return false;
    Match *bounds = store->bounds.start;
    match_sort(memcpy(bounds + store->sample_count, store->samples.start, size), bounds,
               store->sample_count);
    return true;
}

uint64_t store_count(const Store *store)
{
    return store->in_memory + store->file.count;
}

uint32_t store_longest(const Store *store)
{
    uint64_t longest = 0;
    for (unsigned i = 0; i < pool_size(store->pool); i++)
        longest = larger(longest, store->inboxes[i].longest);
    return (uint32_t)longest;
}

size_t store_piece_count(const Store *store)
{
    return divide_up(store->sample_count, store->piece_samples);
}

unsigned store_reader_limit(const Store *store)
{
    return (unsigned)larger(
        2, smaller(16, store->memory_matches / 2 / SAMPLE_STEP / store->piece_samples));
}

/* How many of the sorted matches come before `bound`; all of them if that is NULL. */
static size_t count_before(const Match *matches, size_t count, const Match *bound)
{
    size_t low = bound ? 0 : count;
    while (low < count) {
        size_t middle = (low + count) / 2;
        if (match_before(&matches[middle], bound))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static bool gather(const Store *store, const Run *run, const Match *low, const Match *high,
                   Piece *piece, Error *error)
{
    const Match *samples = (const Match *)store->samples.start + run->first_sample;
    size_t sample_count = divide_up(run->count, SAMPLE_STEP);
    size_t from = minus(count_before(samples, sample_count, low), 1) * SAMPLE_STEP;
    size_t count =
        smaller(run->count, count_before(samples, sample_count, high) * SAMPLE_STEP) - from;
    if (!pages_reserve(&piece->gathered, (piece->count + count) * sizeof(Match), error))
        return false;
    Match *end = (Match *)piece->gathered.start + piece->count;
    const Match *near = run->spilled ? end : (const Match *)store->memory.start + run->first + from;
    if (run->spilled && !spill_read(&store->file, run->first + from, count, end, error))
        return false;
    size_t skipped = count_before(near, count, low),
           taken = count_before(near, count, high) - skipped;
    memmove(end, near + skipped, taken * sizeof *end);
    piece->count += taken;
    return true;
}

bool store_read_piece(const Store *store, size_t index, Piece *piece, Error *error)
{
    const Match *low = (const Match *)store->bounds.start + index * store->piece_samples;
    const Match *high = index + 1 < store_piece_count(store) ? low + store->piece_samples : NULL;
    size_t sources = 0;
    piece->count = 0;
    for (size_t i = 0; i < store->run_count; i++) {
        size_t before = piece->count;
        if (!gather(store, (const Run *)store->runs.start + i, low, high, piece, error))
            return false;
        sources += piece->count > before;
    }
    piece->matches = piece->gathered.start;
    if (sources < 2)
        return true;
    if (!pages_reserve(&piece->sorted, piece->count * sizeof(Match), error))
        return false;
    match_sort(piece->gathered.start, piece->sorted.start, piece->count);
    piece->matches = piece->sorted.start;
    return true;
}

void piece_free(Piece *piece)
{
    pages_free(&piece->gathered);
    pages_free(&piece->sorted);
}

bool store_each(const Store *store, Visit *visit, void *context, Error *error)
{
    Piece piece = {0};
    bool good = true;
    for (size_t i = 0; good && i < store_piece_count(store); i++) {
        good = store_read_piece(store, i, &piece, error);
        for (size_t j = 0; good && j < piece.count; j++)
            good = visit(context, piece.matches[j], error);
        pool_report(store->pool, i + 1, store_piece_count(store));
    }
    piece_free(&piece);
    return good;
}

typedef struct {
    Rewrite *rewrite;
    void *context;
    Store *result;
} Rewriting;

static bool rewrite_one(void *context, Match match, Error *error)
{
    const Rewriting *rewriting = context;
    if (!rewriting->rewrite(rewriting->context, &match, error))
        return false;
    if (match.length)
        store_add(rewriting->result, 0, match);
    return store_check(rewriting->result, error);
}

Store *store_rewrite(const Store *store, Rewrite *rewrite, void *context, Error *error)
{
    Rewriting rewriting = {rewrite, context, store_new(store->pool, store->memory_matches)};
    if (store_each(store, rewrite_one, &rewriting, error) && store_finish(rewriting.result, error))
        return rewriting.result;
    store_free(rewriting.result);
    return NULL;
}
