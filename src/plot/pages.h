/* Sorts the settings of studies into series, and the series into pages that stay readable. */
#pragma once

#include "plot/captions.h"
#include "plot/pen.h"

enum { PAGES_MAX = 100 };

/* The settings of one study that differ only along the axis. */
typedef struct {
    const Study *study;
    Group *groups;
    size_t count;
    int variant; /* series that differ only in their SMT level share it; from 0 on each page */
    SeriesPen pen;
    char label[CAPTION_MAX];         /* what tells it from the other series */
    char variant_label[CAPTION_MAX]; /* and from the other variants */
} Series;

typedef struct {
    Series *series;
    size_t count;
    Dimension axis;
    bool has_curves; /* if not, each series is one setting */
    bool several_levels;
    unsigned flags;             /* of the runs shown */
    char subtitle[CAPTION_MAX]; /* what its series share */
    char method[CAPTION_MAX];   /* what a point and its error bar are */
} ChartPage;

typedef struct {
    ChartPage items[PAGES_MAX];
    size_t count;
    Series *series;
} ChartPages;

/* Free the pages whatever the result. */
bool pages_build(ChartPages *pages, const StudyList *studies, const Recordings *recordings,
                 Error *error);
void pages_free(ChartPages *pages);

#define page_for_each(series, page)                                                                \
    for (const Series *(series) = (page)->series; (series) < (page)->series + (page)->count;       \
         (series)++)

/* The setting with the best mean if that is the goal's quantity, else the lowest. May be NULL. */
const Group *series_best(const Series *series, Quantity quantity);

/* The least and most of a quantity's means, each with its error bar. NAN if no setting has it. */
typedef struct {
    double least_mean, most_mean, least, most;
} Extent;

Extent page_extent(const ChartPage *page, Quantity quantity);
/* A group's place along the page's axis; 0 if unknown. */
double page_place(const ChartPage *page, const Group *group);
/* `x` is that of sheet_legend. */
void page_draw_legend(const ChartPage *page, Canvas *canvas, double *x);
