/* What can be chosen for a run. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { SMT_AFFINITY, SMT_HOTPLUG, SMT_METHODS } SmtMethod;
typedef enum { PIN_NONE, PIN_SPREAD, PIN_COMPACT, PIN_POLICIES } Pin;

enum { THREADS_LIMIT = 16384 };
#define THREADS_PLACEHOLDER "{threads}"

typedef struct {
    int smt; /* 0: as the machine is; in a finished run, mixed or not recorded */
    SmtMethod method;
    int threads; /* 0: one for each hardware thread in use */
    Pin pin;
    int max_freq_khz; /* 0: no cap */
} Setting;

extern const char *const smt_method_names[SMT_METHODS];
extern const char *const pin_names[PIN_POLICIES];

bool setting_equal(const Setting *a, const Setting *b);
/* Such as "SMT2, 16 threads, spread, 3.05 GHz cap". */
char *setting_describe(const Setting *setting, char *text, size_t size);
