#include "marker/area.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* By now the descriptor may name a file of the job's own, which must not be touched. */
static MarkerArea *map(int fd)
{
    struct stat status;
    int seals = fcntl(fd, F_GET_SEALS);
    if (seals < 0 || (seals & AREA_SEALS) != AREA_SEALS || fstat(fd, &status) != 0 ||
        status.st_size != sizeof(MarkerArea))
        return NULL;
    MarkerArea *area = mmap(NULL, sizeof *area, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    if (area == MAP_FAILED)
        return NULL;
    if (area->magic != AREA_MAGIC) {
        munmap(area, sizeof *area);
        return NULL;
    }
    /* A core dump would otherwise make the kernel allocate every untouched page. */
    madvise(area, sizeof *area, MADV_DONTDUMP);
    return area;
}

/* The name is checked first, because merely opening a device or a pipe can have effects. */
static MarkerArea *map_from(long process, int fd)
{
    static const char expected[] = "/memfd:" AREA_FILE_NAME " (deleted)";
    char path[64], target[sizeof expected];
    snprintf(path, sizeof path, "/proc/%ld/fd/%d", process, fd);
    if (readlink(path, target, sizeof target) != sizeof expected - 1 ||
        memcmp(target, expected, sizeof expected - 1) != 0)
        return NULL;
    int copy = open(path, O_RDWR | O_CLOEXEC);
    if (copy < 0)
        return NULL;
    MarkerArea *area = map(copy);
    close(copy);
    return area;
}

/* 0 if it is not known. */
static long parent_of(long process)
{
    char path[64], line[256] = "";
    snprintf(path, sizeof path, "/proc/%ld/stat", process);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return 0;
    const char *name_end = read(fd, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    close(fd);
    return name_end && strlen(name_end) > strlen(") S") ? strtol(name_end + strlen(") S"), NULL, 10)
                                                        : 0;
}

MarkerArea *smtmon_area_find(void)
{
    const char *text = secure_getenv(AREA_VARIABLE);
    char *end;
    long fd = text ? strtol(text, &end, 10) : -1;
    if (fd < 0 || fd > INT_MAX || end == text || *end)
        return NULL;
    /* Launchers such as Python's subprocess close the descriptor for us, but still hold it. */
    MarkerArea *area = map((int)fd);
    for (long process = getppid(); !area && process > 1; process = parent_of(process))
        area = map_from(process, (int)fd);
    return area;
}
