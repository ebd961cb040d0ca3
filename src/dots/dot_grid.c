#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "dots/dot_trace.h"
#include "dots/matches.h"

typedef struct {
    DotGrid *grid;
    double shares[DOT_GRID_SIZE][DOT_GRID_SIZE];
} Tally;

static void mark(void *context, const Match *match, int a, int b, double share)
{
    Tally *tally = context;
    tally->grid->strands[b][a] |= match->reverse ? DOT_REVERSE : DOT_FORWARD;
    tally->shares[b][a] += share;
}

static void take(void *context, const Match *match)
{
    dot_trace(context, match);
}

static bool fill(DotGrid *grid, MatchReader *reader, Error *error)
{
    *grid =
        (DotGrid){.length_a = reader->lengths[SEQUENCE_A], .length_b = reader->lengths[SEQUENCE_B]};
    text_format(grid->name_a, sizeof grid->name_a, "%s", reader->names[SEQUENCE_A]);
    text_format(grid->name_b, sizeof grid->name_b, "%s", reader->names[SEQUENCE_B]);
    Tally *tally = must_calloc(1, sizeof *tally);
    tally->grid = grid;
    DotTrace trace = {{{0, grid->length_a}, {0, grid->length_b}}, DOT_GRID_SIZE, mark, tally};
    bool done = match_reader_run(reader, take, &trace, error);
    grid->matches = reader->count;
    for (int b = 0; b < DOT_GRID_SIZE; b++)
        for (int a = 0; a < DOT_GRID_SIZE; a++)
            if (grid->strands[b][a])
                grid->weight[b][a] = (uint8_t)ceil(UINT8_MAX * fmin(tally->shares[b][a], 1));
    free(tally);
    return done;
}

bool dot_grid_read(DotGrid *grid, int fd, Error *error)
{
    MatchReader reader;
    int copy = lseek(fd, 0, SEEK_SET) == 0 ? fcntl(fd, F_DUPFD_CLOEXEC, 0) : -1;
    bool done =
        match_reader_open(&reader, copy, "the result", NULL, error) && fill(grid, &reader, error);
    match_reader_close(&reader);
    return done;
}
