#include "base/cpuset.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

int cpuset_next(const CpuSet *set, int after)
{
    for (int cpu = after + 1; cpu < CPU_LIMIT; cpu += CPUSET_WORD_BITS - cpu % CPUSET_WORD_BITS) {
        unsigned long rest = set->words[cpu / CPUSET_WORD_BITS] >> (cpu % CPUSET_WORD_BITS);
        if (rest)
            return cpu + __builtin_ctzl(rest);
    }
    return -1;
}

int cpuset_count(const CpuSet *set)
{
    int count = 0;
    for (size_t i = 0; i < COUNT_OF(set->words); i++)
        count += __builtin_popcountl(set->words[i]);
    return count;
}

bool cpuset_equal(const CpuSet *a, const CpuSet *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

static int parse_cpu(const char **text)
{
    if (!isdigit((unsigned char)**text))
        return -1;
    char *end;
    long cpu = strtol(*text, &end, 10);
    *text = end;
    return cpu < CPU_LIMIT ? (int)cpu : -1;
}

bool cpuset_parse(CpuSet *set, const char *list)
{
    *set = (CpuSet){0};
    while (*list) {
        int first = parse_cpu(&list), last = first;
        if (*list == '-') {
            list++;
            last = parse_cpu(&list);
        }
        if (first < 0 || last < first || (*list && *list++ != ','))
            return false;
        for (int cpu = first; cpu <= last; cpu++)
            cpuset_add(set, cpu);
    }
    return true;
}

char *cpuset_format(const CpuSet *set, char *text, size_t size)
{
    text[0] = '\0';
    cpuset_for_each (cpu, set) {
        int first = cpu;
        while (cpuset_next(set, cpu) == cpu + 1)
            cpu++;
        text_append(text, size, "%s%d", *text ? "," : "", first);
        if (cpu > first)
            text_append(text, size, "-%d", cpu);
    }
    return text;
}
