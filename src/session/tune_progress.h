/* Fills in the screen's picture of a search. */
#pragma once

#include "model/tune_board.h"
#include "session/tune_space.h"

void tune_board_fill(TuneBoard *board, const TuneSpace *space, const Search *search,
                     const SearchStep *step);
