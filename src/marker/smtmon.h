/* libsmtmon: lets a job tell smtmon its progress and mark regions of its code. See libsmtmon(3).
 * There is no set-up call. Any thread may call these; outside smtmon they do nothing. */
#ifndef SMTMON_H
#define SMTMON_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The whole job has finished `done` of `total` units of work. The latest call wins. */
void smtmon_progress(uint64_t done, uint64_t total);

/* A region runs from a begin to the next end with the same name, in the same thread. */
void smtmon_region_begin(const char *name);
void smtmon_region_end(const char *name);

/* The rest only spares a program the cost of the calls while it is not under smtmon. */
extern int smtmon_attached;

static __inline__ void smtmon_region_call(void (*marker)(const char *), const char *name)
{
    if (__builtin_expect(smtmon_attached, 0))
        marker(name);
}

#define smtmon_region_begin(name) smtmon_region_call(smtmon_region_begin, name)
#define smtmon_region_end(name) smtmon_region_call(smtmon_region_end, name)

#ifdef __cplusplus
}
#endif

#endif
