/* Recognises a job that runs for a set time, such as pgbench -T 10, whose time then means nothing.
 */
#pragma once

#include "analysis/study.h"

/* The seconds that every run took, if they are a whole number or a rate differed in them; or 0. */
double fixed_length_seconds(const Study *study);
bool fixed_length_is_evident(const Study *study);
