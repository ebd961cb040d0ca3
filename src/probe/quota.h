/* The tightest CPU quota on this process's cgroup or those above it, as docker --cpus sets. */
#pragma once

#include <limits.h>

typedef struct {
    double cpus; /* NAN without a quota */
    char folder[PATH_MAX];
} Quota;

void quota_read(Quota *quota, const char *root);
/* How long the quota has held threads back, summed over the CPUs; NAN if unknown. */
double quota_throttled_s(const Quota *quota);
