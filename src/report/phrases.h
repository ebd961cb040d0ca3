/* The parts that the verdict's sentences and the cautions are made of. */
#pragma once

#include "analysis/study.h"
#include "base/text.h"

enum { SENTENCE_MAX = 2048 };

/* Appends to a sentence. */
#define say(text, ...) text_append(text, SENTENCE_MAX, __VA_ARGS__)

/* A setting by what varies in its study, as "SMT2, 16 threads". */
char *sentence_setting(const Study *study, const Setting *setting, char text[SETTING_TEXT_MAX]);
/* The same by those dimensions alone. */
char *sentence_setting_by(const Study *study, const Setting *setting, DimensionMask named,
                          char text[SETTING_TEXT_MAX]);
/* Appends a value with its unit. */
void sentence_add_value(char text[SENTENCE_MAX], double value, Quantity quantity);
/* Appends a group's mean with its unit and, if asked and known, its margin. */
void sentence_add_amount(char text[SENTENCE_MAX], const Group *group, Quantity quantity,
                         bool with_margin);
/* Appends, for example, "p99<30 and watts<200". */
void sentence_add_requirements(char text[SENTENCE_MAX], const Aim *aim);
/* Appends a sentence on each kind of setting that a verdict could not consider. */
void sentence_add_left_aside(char text[SENTENCE_MAX], const Study *study, Goal goal);
/* What must be measured for a goal, such as "power". */
const char *sentence_needed_for(const Study *study, Goal goal);
/* Why a group has failures, or no run that counts: "failed 4 of 5". "" if it has neither. */
char *sentence_trouble(const Study *study, const Group *group, char text[SETTING_TEXT_MAX]);
/* What follows a mark such as "fastest", if the verdict is not a sole winner: " (tie)". */
const char *sentence_qualifier(const Verdict *verdict);
