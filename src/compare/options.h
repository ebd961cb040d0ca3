/* cmp_mp's command line. */
#pragma once

#include "compare/plot.h"
#include "compare/write/format.h"

typedef struct {
    Query query;
    Format format;
    unsigned threads;
    bool quiet, help, version;
    char *inputs[2], *output;
    bool output_was_named;
    PlotRequest plot;
} CompareOptions;

extern const char options_help[];

/* The options are to be freed whatever the result. */
bool options_parse(CompareOptions *options, int argc, char **argv, Error *error);
void options_free(CompareOptions *options);
