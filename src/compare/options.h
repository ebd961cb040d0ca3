/* cmp_mp's command line. */
#pragma once

#include "compare/plot.h"
#include "compare/write/format.h"

typedef struct {
    Query query;
    Format format;
    unsigned threads;
    bool quiet, one_thread;
    char *inputs[2], *output;
    const char *named_output; /* NULL if `output` is the default name */
    PlotRequest plot;
} CompareOptions;

/* Answers --help and --version, and exits. The options are to be freed whatever the result. */
bool options_parse(CompareOptions *options, int argc, char **argv, Error *error);
void options_free(CompareOptions *options);
