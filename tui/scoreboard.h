/* The finished runs, compared by src/analysis and kept until they change. */
#pragma once

#include "analysis/study.h"
#include "tui/table.h"

typedef struct Scoreboard {
    StudyList studies;
    const Study *study; /* of the latest run's job; NULL before any */
    /* Such as "SMT4, 32 threads: 0.700 s, 52% less than SMT1"; "" where there is no verdict. */
    char verdicts[GOALS][160];
    bool any_pin, any_cap, both_methods;

    /* What it was built from. */
    const Run *items;
    size_t count;
    int latest;
} Scoreboard;

/* The columns of a setting, which the runs and the sweep share. */
enum {
    SETTING_SMT = METRIC_LIMIT,
    SETTING_METHOD,
    SETTING_THREADS,
    SETTING_PIN,
    SETTING_CAP,
    SETTING_COLUMNS_END
};

const Scoreboard *scoreboard_get(Ui *ui);
void scoreboard_free(Scoreboard *board);

void scoreboard_add_setting_columns(const Scoreboard *board, Table *table);
void scoreboard_draw_setting(Pen field, int column, const Setting *setting);
/* A result, then a star if its group is the best of several, or "=" if it ties with the best.
 * `group` may be NULL. */
void scoreboard_draw_result(const Ui *ui, Pen field, Figure figure, const Study *study,
                            const Group *group, Goal goal);
/* False, with nothing drawn, if there is no such verdict. */
bool scoreboard_draw_verdict(Ui *ui, Pen pen, Goal goal);
