/* Why a study's settings cannot be compared, and what to do about it. */
#pragma once

#include "report/phrases.h"

/* Appends the cause, to follow "since", and then the cure. */
char *objection_say(char text[SENTENCE_MAX], const Study *study, const Objection *objection);
