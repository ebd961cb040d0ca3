/* The verdict as a file that runs the job with the winning setting: report --apply. */
#pragma once

#include <stdio.h>

#include "analysis/study_list.h"

typedef enum { APPLY_SHELL, APPLY_SYSTEMD, APPLY_SLURM, APPLY_FORMS } ApplyForm;

typedef struct {
    const char *name;
    const char *first_line;
    void (*print)(FILE *out, const Run *run, const char *job);
} ApplyFormInfo;

extern const ApplyFormInfo apply_forms[APPLY_FORMS];

/* Fails, with nothing printed, unless there is one study and it has a verdict for its goal. */
bool apply_print(FILE *out, const StudyList *studies, ApplyForm form, Error *error);
