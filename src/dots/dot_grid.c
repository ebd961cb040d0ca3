#include "dots/dot_grid.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/text.h"
#include "dots/dot_trace.h"
#include "dots/match_reader.h"

typedef struct {
    DotGrid *grid;
    double shares[DOT_GRID_SIZE][DOT_GRID_SIZE];
} GridTally;

static void mark(void *context, const DotLine *line, int a, int b, double share)
{
    GridTally *tally = context;
    tally->grid->strands[b][a] |= line->reverse ? DOT_REVERSE : DOT_FORWARD;
    tally->shares[b][a] += share;
}

static void add_line(void *context, const DotLine *line)
{
    dot_trace(context, line);
}

static bool fill(DotGrid *grid, MatchReader *reader, Error *error)
{
    const ResultInfo *info = &reader->info;
    *grid = (DotGrid){.length_a = info->contigs[INPUT_A].length,
                      .length_b = info->contigs[INPUT_B].length};
    text_format(grid->name_a, sizeof grid->name_a, "%s", info->names[INPUT_A]);
    text_format(grid->name_b, sizeof grid->name_b, "%s", info->names[INPUT_B]);
    GridTally *tally = must_calloc(1, sizeof *tally);
    tally->grid = grid;
    DotTrace trace = {{{0, grid->length_a}, {0, grid->length_b}}, DOT_GRID_SIZE, mark, tally};
    bool done = match_reader_each_line(reader, add_line, &trace, error);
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
    int copy = lseek(fd, 0, SEEK_SET) == 0 ? fcntl(fd, F_DUPFD_CLOEXEC, 0) : -1;
    FILE *file = copy < 0 ? NULL : fdopen(copy, "r");
    if (!file)
        return error_errno(error, "cannot open the result");
    MatchReader reader = {0};
    bool done = match_reader_open(&reader, file, "the result", error) && fill(grid, &reader, error);
    match_reader_close(&reader);
    fclose(file);
    return done;
}
