/* The verdict in words, which the screen, the report and the JSON share. */
#pragma once

#include "report/phrases.h"
#include "report/tuned_sentence.h"

/* What follows "Fastest:" and the like. */
char *sentence_of_verdict(const Study *study, Goal goal, char text[SENTENCE_MAX]);
