/* What a search chooses among: every combination of one candidate from each axis. */
#pragma once

#include <stdbool.h>

enum { SEARCH_AXES_MAX = 24 };

typedef struct {
    int count;
    const double *numbers; /* ascending; NULL if the candidates are words, which have no order */
    const bool *bends;     /* the curve may jump just after these candidates; may be NULL */
    double change_s;       /* what moving along this axis costs, besides the run */
    bool is_unfamiliar;    /* a param, whose effect may depend wholly on the other axes */
} SearchAxis;

/* The index of a candidate on each axis, and zero for the axes that do not exist. */
typedef struct {
    int at[SEARCH_AXES_MAX];
} SearchPoint;

typedef struct {
    SearchAxis axes[SEARCH_AXES_MAX];
    int axis_count;
    /* Whether a combination can be run. NULL if all can. */
    bool (*is_valid)(const SearchPoint *point, const void *context);
    const void *context;
} SearchSpace;

bool search_point_equal(const SearchPoint *a, const SearchPoint *b);
bool search_space_allows(const SearchSpace *space, const SearchPoint *point);

/* How far apart two candidates are, in doublings. Two different words are 1 apart. */
double search_axis_distance(const SearchAxis *axis, int a, int b);
/* The sum of that over the axes. */
double search_space_distance(const SearchSpace *space, const SearchPoint *a, const SearchPoint *b);
/* Whether the way from `from` to `to` can lead through `middle` without turning back. */
bool search_space_between(const SearchSpace *space, const SearchPoint *from,
                          const SearchPoint *middle, const SearchPoint *to);
