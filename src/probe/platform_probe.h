/* Finds the Platform, for topology_read. */
#pragma once

#include "model/platform.h"

/* `cpuinfo` is the start of /proc/cpuinfo, with a newline in front. */
Platform platform_read(const char *root, const char *cpuinfo);
