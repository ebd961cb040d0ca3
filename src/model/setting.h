/* What can be chosen for a run: one value for each row of the table of dimensions. */
#pragma once

#include "model/dimension.h"

typedef enum { SMT_AFFINITY, SMT_HOTPLUG } SmtMethod;
typedef enum { PIN_NONE, PIN_SPREAD, PIN_COMPACT, PIN_POLICIES } Pin;

enum { THREADS_LIMIT = 16384, SETTING_TEXT_MAX = 256 };
#define THREADS_PLACEHOLDER "{threads}"

typedef struct {
    int smt; /* 0: as the machine is; in a finished run, mixed or not recorded */
    SmtMethod method;
    int threads; /* 0: one for each hardware thread in use */
    Pin pin;
    int max_freq_khz; /* 0: no cap */
    int params[PARAMS_LIMIT];
} Setting;

int setting_get(const Setting *setting, Dimension dimension);
void setting_set(Setting *setting, Dimension dimension, int value);

bool setting_equal(const Setting *a, const Setting *b);
/* The order of a table's rows. */
int setting_compare(const Setting *a, const Setting *b);
DimensionMask setting_differences(const Setting *a, const Setting *b);
/* The dimensions that are worth naming when the setting stands alone. */
DimensionMask setting_notable(const Setting *setting);

/* Appends the phrases of those dimensions, each after a comma unless `text` is empty. */
char *setting_append_name(const Setting *setting, DimensionMask named, char *text, size_t size);
/* Such as "SMT2, 16 threads, spread, 3.05 GHz cap". */
char *setting_describe(const Setting *setting, char *text, size_t size);

/* A copy of `text` with the values for {run}, {threads} and each param's {NAME}. */
char *setting_expand(const char *text, const Setting *setting, int run);
/* The same for a command to show: each value is without secrets, and quoted as its place needs. */
char *setting_expand_quoted(const char *command, const Setting *setting);
