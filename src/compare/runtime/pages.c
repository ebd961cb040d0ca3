#include "compare/runtime/pages.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

#include "compare/runtime/arithmetic.h"

enum {
    GRAIN = 1 << 10,
    SMALL = 128 << 10,
    HUGE_PAGE = 2 << 20,
    ARENA_SIZE = 3 * HUGE_PAGE,
    ARENA_SHARE = HUGE_PAGE / 2,
};

/* The first modest requests share a few huge pages, which are never reused. That is all that two
 * viruses need, and spares them most of their page faults. */
static char arena[ARENA_SIZE + HUGE_PAGE];
static _Atomic size_t arena_used;

static bool is_in_arena(const Pages *pages)
{
    return (uintptr_t)pages->start - (uintptr_t)arena < sizeof arena;
}

static void *take_from_arena(size_t size)
{
    size_t offset = size <= ARENA_SHARE ? atomic_fetch_add(&arena_used, size) : ARENA_SIZE;
    if (offset + size > ARENA_SIZE)
        return NULL;
    char *aligned = arena + -(uintptr_t)arena % HUGE_PAGE;
    if (!offset)
        madvise(aligned, ARENA_SIZE, MADV_HUGEPAGE);
    return aligned + offset;
}

static void *map(const Pages *old, size_t size)
{
    void *start =
        old->start && !is_in_arena(old)
            ? mremap(old->start, old->size, size, MREMAP_MAYMOVE)
            : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    if (size > SMALL)
        madvise(start, size, MADV_HUGEPAGE);
    return start;
}

bool pages_reserve(Pages *pages, size_t size, Error *error)
{
    if (pages->start && size <= pages->size)
        return true;
    size = round_up(larger(larger(size, 1), 2 * pages->size), GRAIN);
    void *start = !pages->start || is_in_arena(pages) ? take_from_arena(size) : NULL;
    if (!start) {
        size = round_up(size, size <= SMALL ? SMALL : HUGE_PAGE);
        start = map(pages, size);
    }
    if (!start)
        return error_errno(error, "cannot get %zu MiB of memory", (size_t)divide_up(size, 1 << 20));
    if (pages->start && is_in_arena(pages))
        memcpy(start, pages->start, pages->size);
    *pages = (Pages){start, size};
    return true;
}

static bool touch_page(void *start, uint64_t page, unsigned worker, Error *error)
{
    (void)worker, (void)error;
    ((volatile char *)start)[page * HUGE_PAGE] = 0;
    return true;
}

bool pages_populate(Pages *pages, Pool *pool, Error *error)
{
    return pool_run(pool, pages->size / HUGE_PAGE, touch_page, pages->start, error);
}

void pages_free(Pages *pages)
{
    if (pages->start && !is_in_arena(pages))
        munmap(pages->start, pages->size);
    *pages = (Pages){0};
}
