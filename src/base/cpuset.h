/* Sets of CPU numbers. The layout is the kernel's, so a set can go to sched_setaffinity. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Linux's largest NR_CPUS. */
enum { CPU_LIMIT = 8192, CPUSET_WORD_BITS = 8 * sizeof(unsigned long) };
/* Room for any set as a list. */
enum { CPUSET_TEXT_MAX = 4 * CPU_LIMIT };

typedef struct {
    unsigned long words[CPU_LIMIT / CPUSET_WORD_BITS];
} CpuSet;

#define cpuset_for_each(cpu, set)                                                                  \
    for (int(cpu) = cpuset_next(set, -1); (cpu) >= 0; (cpu) = cpuset_next(set, cpu))

static inline bool cpuset_has(const CpuSet *set, int cpu)
{
    return set->words[cpu / CPUSET_WORD_BITS] >> (cpu % CPUSET_WORD_BITS) & 1;
}

static inline void cpuset_add(CpuSet *set, int cpu)
{
    set->words[cpu / CPUSET_WORD_BITS] |= 1UL << (cpu % CPUSET_WORD_BITS);
}

static inline void cpuset_remove(CpuSet *set, int cpu)
{
    set->words[cpu / CPUSET_WORD_BITS] &= ~(1UL << (cpu % CPUSET_WORD_BITS));
}

/* The lowest member above `after`, or -1. */
int cpuset_next(const CpuSet *set, int after);
int cpuset_count(const CpuSet *set);
bool cpuset_equal(const CpuSet *a, const CpuSet *b);

/* Lists are the kernel's: "0-3,8". An empty one is an empty set. */
bool cpuset_parse(CpuSet *set, const char *list);
char *cpuset_format(const CpuSet *set, char *text, size_t size);
