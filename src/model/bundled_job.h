/* The table of the jobs that come with smtmon. */
#pragma once

#include "base/error.h"

#define SCALE_PLACEHOLDER "{scale}"

typedef struct {
    const char *name;
    const char *lesson, *lesson_without_smt; /* what to look for; the second may be NULL */
    /* The program and data files are found where smtmon is installed. {scale} becomes a number that
     * grows with the machine, but is the same at every setting. */
    const char *const *words;
    double scale_per_core;
    bool writes_matches; /* to standard output */
} BundledJob;

/* Ends with a NULL name. The first is the default. */
extern const BundledJob bundled_jobs[];

/* NULL, with the choices in the error, for an unknown name. */
const BundledJob *bundled_job_find(const char *name, Error *error);
/* Whether a recorded command is that of a bundled job, with or without more arguments. */
bool bundled_job_matches(const char *command);
