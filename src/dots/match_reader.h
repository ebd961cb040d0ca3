/* Reads the matches of a saved result, in any of cmp_mp's formats. */
#pragma once

#include "dots/result_format.h"

typedef struct {
    ResultInfo info; /* the caller may fill in its contigs before opening */
    uint64_t count;  /* of the matches, once they have all been read */

    ResultParser parser;
    const ResultFormat *format;
    FILE *copy; /* every ContigMatch, in a temporary file */
} MatchReader;

/* `reader` starts as {0}; close it whatever the result. The caller closes `file` after that. On
 * success, the contigs and names of the comparison are complete. */
bool match_reader_open(MatchReader *reader, FILE *file, const char *path, Error *error);
void match_reader_close(MatchReader *reader);

/* Lets the matches be read more than once. Call it before they are read. */
bool match_reader_keep(MatchReader *reader, Error *error);
/* Calls `take` for each match. */
bool match_reader_each(MatchReader *reader, ContigMatchTaker *take, void *context, Error *error);
/* The same, with each match where it is drawn. */
bool match_reader_each_line(MatchReader *reader, DotLineTaker *take, void *context, Error *error);
