/* Finds a job's own figures in its output: --metric NAME=REGEX. Output is only searched when a
 * large buffer is full or the job has ended, so that the search does not compete with the job. */
#pragma once

#include <regex.h>

#include "model/quantity.h"

enum { FINDER_STREAMS = 2, FIGURE_TEXT_MAX = 64 };

/* By the job's metric; NULL after the last. */
typedef struct {
    regex_t *of[JOB_METRICS_LIMIT];
} FigurePatterns;

/* From NAME=REGEX. Adds NAME to the table of quantities. */
bool figure_patterns_add(FigurePatterns *patterns, const char *definition, Error *error);
void figure_patterns_free(FigurePatterns *patterns);

/* All zero until figure_finder_begin. */
typedef struct {
    regex_t *const *patterns;
    char found[JOB_METRICS_LIMIT][FIGURE_TEXT_MAX]; /* the first group of the last match */
    bool matched[JOB_METRICS_LIMIT];
    struct FinderText {
        char *bytes;
        size_t size;
    } lines, unfinished[FINDER_STREAMS];
} FigureFinder;

/* Forgets the output so far. */
void figure_finder_begin(FigureFinder *finder, const FigurePatterns *patterns);
/* Lines of the two streams, standard output and error, are kept apart. */
void figure_finder_feed(FigureFinder *finder, int stream, const char *bytes, size_t size);
/* Fills in the figures that it found. If one is missing, fails with how the output ended. */
bool figure_finder_end(FigureFinder *finder, double values[JOB_METRICS_LIMIT], Error *error);
void figure_finder_free(FigureFinder *finder);
