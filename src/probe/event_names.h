/* Event names, through libpfm4. */
#pragma once

#include <stdint.h>

#include "base/error.h"

/* The parts of a perf_event_attr that say what to count. */
typedef struct {
    uint32_t type;
    uint64_t config, config1, config2;
    bool user_only, kernel_only;
} EventCode;

/* Whether libpfm4 has found this PMU, such as "power9", in the machine. */
bool event_names_have_pmu(const char *pmu);
bool event_names_encode(const char *name, EventCode *code, Error *error);
/* Appends the known names that are closest to an unknown one. */
void event_names_suggest(const char *name, Error *error);
/* Gives back the memory of libpfm4's tables. */
void event_names_release(void);
