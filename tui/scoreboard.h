/* The finished runs, compared by src/analysis and kept until they change. */
#pragma once

#include "analysis/account_words.h"
#include "analysis/change.h"
#include "analysis/study_list.h"
#include "report/cautions.h"
#include "report/sentence.h"
#include "tui/table.h"

typedef struct Scoreboard {
    StudyList studies;
    const Study *study;                 /* of the latest run's job; NULL before any */
    char verdicts[GOALS][SENTENCE_MAX]; /* "" where there is nothing to compare */
    Notes cautions;
    AccountList accounts;        /* of `study` */
    char coverage[SENTENCE_MAX]; /* what a search tried; or "" */
    char apply[SENTENCE_MAX];    /* the commands that apply the verdict; or "" */
    StudyList old_studies;       /* of --compare */
    ChangeList changes;          /* since the latest of them */
    char changed[SENTENCE_MAX];  /* the same in words; or "" */
    char limit[LIMIT_SENTENCE_MAX];
    DimensionMask columns;       /* that any run sets */
    int widths[DIMENSION_LIMIT]; /* of the longest value */

    /* What it was built from. */
    const Run *items;
    size_t count;
    int latest;
} Scoreboard;

/* In the tables of runs and of settings, a column's id is a Quantity, a dimension, or the view's
 * own. */
enum { SETTING_COLUMNS = QUANTITIES, SETTING_COLUMNS_END = SETTING_COLUMNS + DIMENSION_LIMIT };

const Scoreboard *scoreboard_get(Ui *ui);
void scoreboard_free(Scoreboard *board);

void scoreboard_add_setting_columns(const Scoreboard *board, Table *table);
/* One for each figure that the job prints, and with a rate, the energy per operation. */
void scoreboard_add_job_metric_columns(const Scoreboard *board, Table *table);
void scoreboard_draw_setting(const Ui *ui, Pen field, int column, const Setting *setting);
/* A value, then a star if its group is the best of several in that quantity, "=" if it ties with
 * the best, "?" if too few runs say which, or "x" if that value rules it out. `group` may be
 * NULL. */
void scoreboard_draw_result(const Ui *ui, Pen field, Quantity quantity, double value,
                            const Study *study, const Group *group);
/* Whether a column of that quantity keeps room for those marks. */
bool scoreboard_marks(Quantity quantity);
/* The nth of the verdicts that the study shows, in as many rows of `area` as it needs and may have.
 * Returns how many it took: 0 if there is no such verdict. */
int scoreboard_draw_verdict(Ui *ui, Area area, int nth);
