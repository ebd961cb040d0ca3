/* cmp_mp's modes, as a plot names them. */
#pragma once

#include "dots/result_format.h"

typedef struct {
    const char *name;
    const char *words;       /* what was compared */
    const char *length_unit; /* of a match */
    bool translated;         /* an input is read by codons, unless it is a protein */
    bool peptides;           /* lengths count amino acids */
} DotMode;

/* NULL if cmp_mp has no such mode. */
const DotMode *dot_mode_named(const char *name);
/* The mode in a name that cmp_mp chose, such as mp_B_vs_A_2_8_0_100_aa.csv, or NULL. */
const DotMode *dot_mode_in_file_name(const char *path);
/* As much of the mode as the matches show. */
const DotMode *dot_mode_shown(const ResultInfo *info);
