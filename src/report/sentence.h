/* The verdict in one sentence, which the screen, the report and the JSON share. */
#pragma once

#include "analysis/study.h"

enum { SENTENCE_MAX = 2048 };

/* Appends to a sentence. */
#define say(text, ...) text_append(text, SENTENCE_MAX, __VA_ARGS__)

/* A setting by what varies in its study, as "SMT2, 16 threads". */
char *sentence_setting(const Study *study, const Setting *setting, char text[SETTING_TEXT_MAX]);
/* Appends a group's mean with its unit and, if asked and known, its margin. */
void sentence_add_amount(char text[SENTENCE_MAX], const Group *group, Quantity quantity,
                         bool with_margin);
/* What follows "Fastest:" and the like. */
char *sentence_of_verdict(const Study *study, Goal goal, char text[SENTENCE_MAX]);
/* Of a tuned study: what follows "Tried:". */
char *sentence_of_coverage(const Study *study, char text[SENTENCE_MAX]);
