/* libsmtmon: lets a job tell smtmon its progress and mark regions of its code. See libsmtmon(3). */
#ifndef SMTMON_H
#define SMTMON_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

void smtmon_progress(uint64_t done, uint64_t total);
void smtmon_region_begin(const char *name);
void smtmon_region_end(const char *name);

#ifdef __cplusplus
}
#endif

#endif
