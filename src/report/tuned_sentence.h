/* The verdict of a study whose runs smtmon tune chose. */
#pragma once

#include "report/phrases.h"

/* Appends the verdict for the study's goal, which must have a choice. */
char *sentence_of_tuning(const Study *study, char text[SENTENCE_MAX]);
/* What follows "Tried:". */
char *sentence_of_coverage(const Study *study, char text[SENTENCE_MAX]);
