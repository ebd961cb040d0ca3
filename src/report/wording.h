/* The verdict in plain words. */
#pragma once

#include "record/recordings.h"
#include "report/page.h"

enum { STUDY_NAME_MAX = 400, GROUP_NAME_MAX = 128, SENTENCE_MAX = 1024 };

/* The command and the host, or else the file. Each returns `text`. */
char *study_name(const Recordings *recordings, const Study *study, char text[STUDY_NAME_MAX]);
char *group_name(const Study *study, const Group *group, char text[GROUP_NAME_MAX]);
bool study_mixes_methods(const Study *study);
/* How many decimals show a value to so many digits. */
int decimals_for(double value, int digits);

/* What follows "Fastest:" and the like. */
char *wording_of_goal(const Study *study, Goal goal, char text[SENTENCE_MAX]);
void wording_print_verdict(Page *page, const Recordings *recordings, const Study *study);
