/* Words for settings and studies. Each function appends to `text`. */
#pragma once

#include "analysis/study_list.h"
#include "record/recordings.h"

enum { CAPTION_MAX = 1024 };

/* In a `contrast` with other settings, defaults are named too. */
void caption_setting(char text[CAPTION_MAX], const Setting *setting, DimensionMask parts,
                     bool contrast);
/* What tells a study from the others: nothing if it is alone. */
void caption_study(char text[CAPTION_MAX], const Study *study, const StudyList *studies,
                   const Recordings *recordings);
/* A run's command, host and processor, then those parts of its setting. */
void caption_run(char text[CAPTION_MAX], const RunContext *run, DimensionMask parts);
