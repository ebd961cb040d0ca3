#include "compare/pages.h"

#include <sys/mman.h>

enum { SMALL = 128 << 10, HUGE_PAGE = 2 << 20 };

bool pages_reserve(Pages *pages, size_t size, Error *error)
{
    if (pages->start && size <= pages->size)
        return true;
    if (size < 2 * pages->size)
        size = 2 * pages->size;
    size = size <= SMALL ? SMALL : (size + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
    void *start =
        pages->start ? mremap(pages->start, pages->size, size, MREMAP_MAYMOVE)
                     : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        return error_errno(error, "cannot get %zu MiB of memory", (size + (1 << 20) - 1) >> 20);
    if (size > SMALL)
        madvise(start, size, MADV_HUGEPAGE);
    *pages = (Pages){start, size};
    return true;
}

void pages_free(Pages *pages)
{
    if (pages->start)
        munmap(pages->start, pages->size);
    *pages = (Pages){0};
}
