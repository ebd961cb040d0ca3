/* The table of dimensions: the things that a setting chooses and a sweep can vary. The options, the
 * files, the study, the screen, the report and the charts all work from it. Each --param adds a
 * row, which lasts until the program ends.
 *
 * A value is always an int: a number, or the place of a word among the dimension's words. */
#pragma once

#include <stddef.h>

#include "base/error.h"

enum { PARAMS_LIMIT = 16, PARAM_VALUES_LIMIT = 16384, DIMENSION_TEXT_MAX = 256 };

typedef enum {
    DIMENSION_SMT,
    DIMENSION_METHOD,
    DIMENSION_THREADS,
    DIMENSION_PIN,
    DIMENSION_MAX_FREQ,
    DIMENSION_FIRST_PARAM,
    DIMENSION_LIMIT = DIMENSION_FIRST_PARAM + PARAMS_LIMIT
} Dimension;

typedef unsigned DimensionMask;
#define DIMENSION_BIT(dimension) (1U << (dimension))
#define EVERY_DIMENSION (~0U)
#define EVERY_PARAM (EVERY_DIMENSION << DIMENSION_FIRST_PARAM)
#define PARAM_COLUMN_PREFIX "param:"

typedef enum {
    APPLY_TO_CPUS,    /* chooses where the job runs: src/control/placement.c */
    APPLY_TO_MACHINE, /* may change the machine, which is slow: src/control/machine.c */
    APPLY_TO_COMMAND, /* replaces {name} in the command */
} Application;

typedef struct {
    const char *name;   /* the option, and the placeholder */
    const char *column; /* in files and JSON */
    const char *title;  /* over a column of a table */
    const char *label;  /* on a chart's axis */
    const char *help;
    size_t offset; /* in a Setting */
    Application application;

    const char *const *words; /* NULL for numbers */
    int most;                 /* the highest value */
    double unit;              /* what is shown for the number 1, if not 1 */
    bool (*parse)(const char *text, int *value, Error *error); /* NULL: a plain number or word */
    bool downwards;                                            /* sorted from the highest number */

    /* A phrase is the value between `before` and `after`, as in "SMT2" and "3 GHz cap". */
    const char *before, *after;
    bool plural;             /* `after` takes an s */
    const char *zero_phrase; /* for the value 0, if that is not a word like the others */
    bool named_only_if_varied;
} DimensionInfo;

int dimension_count(void);
const DimensionInfo *dimension_info(Dimension dimension);
/* The dimension by which settings are sorted in the nth place. Params that are numbers, and
 * then the threads, come last, so that the points of a curve lie together. */
Dimension dimension_in_sort_order(int place);
/* Finds the row of that name, or adds it. A param's value 0 is the empty text. */
bool dimension_add_param(const char *name, Dimension *dimension, Error *error);

/* A value as the user writes it. A param takes any text. */
bool dimension_parse(Dimension dimension, const char *text, int *value, Error *error);
/* Whether its values are numbers, between which a curve can be drawn. */
bool dimension_is_numeric(Dimension dimension);
/* In the unit that is shown. NAN for a word, and for 0 where that stands for "none". */
double dimension_number(Dimension dimension, int value);
/* Numbers go by size, and words as they were first given. */
int dimension_compare(Dimension dimension, int a, int b);

/* The bare value, as "16" or "spread"; "" for the number 0. It may or may not be in `buffer`. */
const char *dimension_text(Dimension dimension, int value, char buffer[DIMENSION_TEXT_MAX]);
/* The same with any secret in a param, which dimension_text masks. */
const char *dimension_text_for_job(Dimension dimension, int value, char buffer[DIMENSION_TEXT_MAX]);
/* Appends a phrase such as "16 threads" or "size=4". */
void dimension_append_phrase(Dimension dimension, int value, char *text, size_t size);
