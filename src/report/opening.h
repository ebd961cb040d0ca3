/* How the report on a study opens: its name, the verdicts, the cautions and how to apply them. */
#pragma once

#include "record/recordings.h"
#include "report/page.h"

enum { STUDY_NAME_MAX = 400 };

/* The command and the host, or else the file. Returns `text`. */
char *study_name(const Recordings *recordings, const Study *study, char text[STUDY_NAME_MAX]);
void opening_print(Page *page, const Recordings *recordings, const Study *study);
