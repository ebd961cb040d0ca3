/* Finds the programs and data that were built or installed with this program. */
#pragma once

#include "base/error.h"

/* The path of cmp_mp, smtmon-plot, smtmon-workload or a file of data/. The caller frees it. */
char *install_find(const char *name, Error *error);
