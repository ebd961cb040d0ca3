/* A search in progress, for the screen: a plane of the settings, through the one that runs. */
#pragma once

#include "model/setting.h"

enum { BOARD_ROWS_MAX = 8, BOARD_COLUMNS_MAX = 256 };

/* Where several settings share a cell, it shows the latest of these. */
typedef enum {
    CANDIDATE_NONE, /* the machine has no such setting */
    CANDIDATE_DROPPED,
    CANDIDATE_OPEN,
    CANDIDATE_LOST,
    CANDIDATE_RIVAL,
    CANDIDATE_LEADER,
    CANDIDATE_RUNNING,
    CANDIDATE_STATES
} CandidateState;

typedef struct {
    const char *activity; /* such as "confirming the winner" */
    Dimension across, down;
    int columns, rows;
    int column_values[BOARD_COLUMNS_MAX], row_values[BOARD_ROWS_MAX];
    unsigned char states[BOARD_ROWS_MAX][BOARD_COLUMNS_MAX];
} TuneBoard;
