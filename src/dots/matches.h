/* Reads a result of cmp_mp, in its csv or paf format, one match at a time. */
#pragma once

#include <stdio.h>

#include "dots/dot_grid.h"
#include "dots/match.h"
#include "dots/sequences.h"

enum { MATCH_LINE_MAX = 8192, MATCH_NAME_MAX = 256 };

typedef struct {
    FILE *file;
    const char *path; /* for messages */
    /* The inputs. A csv result has names and lengths, but no records. */
    Sequence records[SEQUENCES];
    char names[SEQUENCES][MATCH_NAME_MAX];
    uint64_t lengths[SEQUENCES];
    uint64_t announced; /* matches, by the first line of a csv result */
    uint64_t count;     /* matches read so far */

    char delimiter; /* 0 for paf */
    bool line_waits;
    long long line_number;
    char line[MATCH_LINE_MAX];
} MatchReader;

/* Takes over `fd`. `records_path` is a file for sequences_read, or NULL; without it, a paf result
 * is read twice, and its records lie in the order of their first matches. Close the reader whatever
 * the result. */
bool match_reader_open(MatchReader *reader, int fd, const char *path, const char *records_path,
                       Error *error);
/* Calls `take` for each match. */
bool match_reader_run(MatchReader *reader, void (*take)(void *context, const Match *match),
                      void *context, Error *error);
void match_reader_close(MatchReader *reader);

/* Reads the result in a file, from its start. Leaves `fd` open. */
bool dot_grid_read(DotGrid *grid, int fd, Error *error);
