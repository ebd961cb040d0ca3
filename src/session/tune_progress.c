#include "session/tune_progress.h"

static const char *const activities[] = {
    [SEARCH_EXPLORE] = "trying a new setting",
    [SEARCH_REPEAT] = "repeating a close one",
    [SEARCH_TRIM] = "seeing if fewer threads will do",
    [SEARCH_CONFIRM] = "confirming the winner",
    [SEARCH_DONE] = "finished",
};

static int longest_axis(const SearchSpace *space, int except)
{
    int longest = except == DIMENSION_THREADS ? DIMENSION_SMT : DIMENSION_THREADS;
    for (int a = 0; a < space->axis_count; a++)
        if (a != except && space->axes[a].count > space->axes[longest].count)
            longest = a;
    return longest;
}

static CandidateState state_of(const Search *search, const SearchStep *step,
                               const SearchPoint *point)
{
    if (!search_space_allows(search->space, point))
        return CANDIDATE_NONE;
    if (step->phase != SEARCH_DONE && search_point_equal(point, &step->point))
        return CANDIDATE_RUNNING;
    const TriedPoint *tried = search_find(search, point);
    if (tried && tried == search->leader)
        return CANDIDATE_LEADER;
    if (search_has_dropped(search, point))
        return tried ? CANDIDATE_LOST : CANDIDATE_DROPPED;
    return tried ? CANDIDATE_RIVAL : CANDIDATE_OPEN;
}

static void fill_row(TuneBoard *board, int row, const TuneSpace *space, const Search *search,
                     const SearchStep *step, SearchPoint point)
{
    int count = search->space->axes[board->across].count;
    board->row_values[row] = space->values[board->down][point.at[board->down]];
    for (int place = 0; place < count; place++) {
        int column = place * board->columns / count;
        point.at[board->across] = place;
        CandidateState state = state_of(search, step, &point);
        board->column_values[column] = space->values[board->across][place];
        if (state > board->states[row][column])
            board->states[row][column] = (unsigned char)state;
    }
}

void tune_board_fill(TuneBoard *board, const TuneSpace *space, const Search *search,
                     const SearchStep *step)
{
    const SearchAxis *axes = search->space->axes;
    *board = (TuneBoard){activities[step->phase], .across = longest_axis(search->space, -1)};
    board->down = longest_axis(search->space, board->across);
    board->columns = (int)fmin(axes[board->across].count, BOARD_COLUMNS_MAX);
    board->rows = (int)fmin(axes[board->down].count, BOARD_ROWS_MAX);
    /* Of more rows than fit, those around the run in progress are shown. */
    SearchPoint point = step->phase == SEARCH_DONE && step->has_leader ? step->leader : step->point;
    int half = board->rows / 2;
    int first =
        (int)fmax(0, fmin(point.at[board->down] - half, axes[board->down].count - board->rows));
    for (int row = 0; row < board->rows; row++) {
        point.at[board->down] = first + row;
        fill_row(board, row, space, search, step, point);
    }
}
